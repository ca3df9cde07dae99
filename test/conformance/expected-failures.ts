/** The checks that fail, by side, scenario and revision. docs/maintainers/conformance.md gives the reasons. */
export const EXPECTED_FAILURES = {
  'client http-invalid-tool-headers 2026-07-28': [
    'sep-2243-x-mcp-header-charset',
    'sep-2243-x-mcp-header-not-empty',
    'sep-2243-x-mcp-header-primitive-only',
    'sep-2243-x-mcp-header-unique',
  ],
  'server server-stateless 2026-07-28': [
    'sep-2575-missing-capability-http-400',
    'sep-2575-server-rejects-undeclared-capability',
  ],
  'server server-sse-polling 2025-11-25': ['server-sse-priming-event', 'server-sse-retry-field'],
  'server sep-2640-skills-manifest': [
    'sep-2640-skillmd-metadata-description',
    'sep-2640-skillmd-metadata-name',
  ],
  'server http-custom-header-server-validation 2026-07-28': [
    'sep-2243-server-decode-base64',
    'sep-2243-server-no-xmcp-tool',
    'sep-2243-server-reject-invalid-param-chars',
    'sep-2243-server-reject-param-mismatch',
    'sep-2243-server-validate-param-match',
  ],
  'server input-required-result-basic-elicitation 2026-07-28': ['sep-2322-elicitation-incomplete'],
  'server input-required-result-basic-list-roots 2026-07-28': ['sep-2322-list-roots-incomplete'],
  'server input-required-result-multiple-input-requests 2026-07-28': ['sep-2322-multiple-inputs-incomplete'],
  'server input-required-result-ignore-extra-params 2026-07-28': ['sep-2322-ignore-unexpected-params'],
}

/** Extensions that Plugboard does not claim. */
export const NOT_RUN = [
  /^tasks-/,
  /^auth\/(client-credentials-|enterprise-managed-|dpop|wif-)/,
  /^sep-2640-client-/,
]
