// What every layer needs: errors, redaction, bounded reads, contained paths and JSON.
export { APP_VERSION, appFile, entryCommand } from './app-files'
export { runWithCodeCache } from './code-cache'
export { argumentSpans, credentialSpans, isOrdinaryName, isSecretName } from './credentials'
export { LONGEST_TIMER_MS, sleepSync, timeLimit, unlessAborted, within } from './deadline'
export { describeError, errorCode, PlugboardError, toDiagnostic } from './errors'
export { fileNameOf } from './file-name'
export { globMatcher } from './glob'
export { newSha256, sha256 } from './hash'
export { changedValue, foldEdits, type JsonEdit } from './json/changes'
export { editJson, jsonSplices } from './json/edit'
export { child, isObject, orEmptyObject, own, parseJson, sortedJson, type JsonObject } from './json/json'
export { parseJson5 } from './json/json5'
export { rewriteJson } from './json/rewrite'
export { applySplices, newlineOf, type Splice } from './json/splice'
export { inMiB, LIMITS } from './limits'
export { follow, placeLinks, readStandIns, STAND_INS_FILE, type Links } from './links'
export { attempt, valueOf, type Outcome } from './outcome'
export { isCheckout, isInside, localPath, portablePath, realHome, realPathOf, resolveInside } from './paths'
export { decodeText, ifExists, readBytes, readStream, readText, tooLarge } from './read-file'
export {
  hiddenParts,
  hideValues,
  labelBefore,
  MASK,
  maskValues,
  redactBundleFile,
  redactConfig,
  redactText,
  redactUrl,
} from './redact'
export { remembered } from './remembered'
export { shorten } from './shorten'
export { stampOf } from './stamp'
export { didYouMean } from './suggest'
export { throttled } from './throttled'
export { isLoopback, splitUserInfo } from './url'
export { validate } from './validate'
export { renamePatiently, writeFileAtomically } from './write-file'
