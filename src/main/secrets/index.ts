// Tokens and sensitive options, in the keychain or a private file.
export {
  isOwnedBy,
  isSharedSignIn,
  optionSecret,
  ownerOfSecret,
  secretOwners,
  serverOwner,
  sharedSignIn,
} from './names'
export { describeStorage, readSecretRecords, secretsFile } from './records'
export { SIGN_IN_EXPIRED, signInName, signInState } from './sign-ins'
export { amendSecret, deleteSecrets, readSecret, renewSecret, writeSecret } from './store'
