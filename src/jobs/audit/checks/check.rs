//! What every check has in common.

use anyhow::Result;

use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::Observations;
use crate::session::Session;

pub(in crate::jobs::audit) trait Check {
    /// A check that cannot be made warns of that, so that a clean audit means that all were made.
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()>;
}
