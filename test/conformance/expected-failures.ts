/** The checks that fail, by side, scenario and revision. docs/conformance.md gives the reasons. */
export const EXPECTED_FAILURES = {}

/** Extensions that Plugboard does not claim. */
export const NOT_RUN = [
  /^tasks-/,
  /^auth\/(client-credentials-|enterprise-managed-|dpop|wif-)/,
  /^sep-2640-client-/,
]
