/* Included first in a C or C++ build that counts its steps. The compiler calls the first function
   at every branch, and the count is the last line of standard error. Nothing is included here,
   since the source may define names that a header uses. */
#ifdef __cplusplus
extern "C" {
#endif
int caseforge_print(int descriptor, const char *format, ...) __asm__("dprintf");
__attribute__((weak)) unsigned long long caseforge_steps;
__attribute__((weak, no_sanitize_coverage)) void __sanitizer_cov_trace_pc(void) { ++caseforge_steps; }
__attribute__((destructor)) static void caseforge_report(void) {
  caseforge_print(2, "\ncaseforge-steps %llu\n", caseforge_steps);
}
#ifdef __cplusplus
}
#endif
