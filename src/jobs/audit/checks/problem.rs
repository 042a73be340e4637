//! Checks of the problem itself, beyond the tests at hand.

use anyhow::Result;

use super::check::Check;
use super::files::{FIX_INVALID, find_invalid};
use crate::diagnostic::Diagnostic;
use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::{FindingKind, Observations};
use crate::judge::ToolFailure;
use crate::problem::store::Test;
use crate::program::MissingTool;
use crate::session::Session;
use crate::session::stored::samples;

pub(super) struct SamplesAreSound;

impl Check for SamplesAreSound {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        // Making the default suite has verified them.
        let (Some(folder), Some(home)) = (&evidence.folder, &session.problem.folder) else {
            return Ok(());
        };
        if session.problem.is_package_of(folder) {
            return Ok(());
        }
        let real = |path: &std::path::Path| path.canonicalize().ok();
        if (home.path("samples").and_then(|own| real(&own)).zip(real(folder)))
            .is_some_and(|(own, audited)| own.starts_with(audited))
        {
            return Ok(());
        }
        let (valid, invalid) = samples::read(session)?;
        invalid.iter().for_each(|sample| find_invalid(out, &sample.error, FIX_INVALID));
        let try_reference = |sample: &Test| samples::reference_failure(session, sample);
        for failure in
            session.progress.map("trying samples", &valid, try_reference)?.into_iter().flatten()
        {
            out.find(FindingKind::WrongAnswerFile, failure, "correct the one that is wrong");
        }
        Ok(())
    }
}

pub(super) struct GeneratorsVary;

impl Check for GeneratorsVary {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        if evidence.folder.is_none() {
            out.warnings.extend(evidence.set.notes.iter().cloned());
            return Ok(());
        }
        // Stored tests stand without their generators, so one that is broken does not end the audit.
        match session.generators.constant_ones(|_| true) {
            Ok(warning) => out.warnings.extend(warning),
            Err(error)
                if error.is::<MissingTool>()
                    || error.is::<ToolFailure>()
                    || error.is::<Diagnostic>() =>
            {
                out.warn(format!("a generator does not work: {error:#}"));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

pub(super) struct IsTheOneMeant;

impl Check for IsTheOneMeant {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let problem = session.problem;
        let beside = problem.home.as_ref().map(|home| home.path("tests").unwrap_or("tests".into()));
        if let (None, Some(unused)) = (&evidence.folder, beside.filter(|tests| tests.is_dir())) {
            let unused = unused.display();
            out.warn(format!("this audit is of the default suite; for the tests in {unused}, add --tests {unused}"));
        }
        out.warnings.extend(problem.warnings.iter().cloned());
        for doubt in problem.doubts() {
            out.warn(format!("{doubt}; {}", doubt.kind.remedy()));
        }
        Ok(())
    }
}
