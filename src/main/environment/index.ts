// The login shell's variables, and the proxy and certificates of all outgoing traffic.
export { certificateFiles, trustedCertificates } from './certificates'
export { fetchAsUser } from './fetch'
export { HIT_MS, loginShellFacts, loginShellValues, MISS_MS } from './login-shell'
export { CERTIFICATE_HINT, NETWORK_VARIABLES, networkVariables, proxiesOf, userVariables } from './variables'
