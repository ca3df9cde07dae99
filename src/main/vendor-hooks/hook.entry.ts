// The hook adapter's program, which only starts `adapter/main.ts` with its compiled code.
import { runWithCodeCache } from '../base'

/** The build fills in the name. */
declare const ADAPTER_CHUNK: string

runWithCodeCache(import.meta.dirname, ADAPTER_CHUNK)
