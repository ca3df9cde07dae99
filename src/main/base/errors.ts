import type { ErrorCode } from '../../shared/codes'
import type { Diagnostic } from '../../shared/components'
import type { ErrorView } from '../../shared/views/common'
import { redactText } from './redact'

/** The one error type. Its text is redacted when it is built, so it is safe to show anywhere. */
export class PlugboardError extends Error {
  readonly hint?: string

  constructor(
    readonly code: ErrorCode,
    message: string,
    { hint, cause }: { hint?: string; cause?: unknown } = {},
  ) {
    super(redactText(message), { cause })
    this.hint = hint && redactText(hint)
  }
}

const SYSTEM_FAULTS: Record<string, [code: ErrorCode, cause: string, hint?: string]> = {
  ENOENT: ['not-found', 'There is no such file or folder'],
  ENOTDIR: ['not-found', 'A file stands where a folder should be'],
  ELOOP: ['link-loop', 'A link leads back to itself'],
  ENOSPC: ['disk-full', 'The disk is full', 'Free some space and try again.'],
  EDQUOT: ['disk-full', 'The disk quota is used up', 'Free some space and try again.'],
  EROFS: ['read-only', 'The folder is read-only', 'Make it writable and try again.'],
  EACCES: ['no-permission', 'Permission was denied', 'Check its owner and mode.'],
  EPERM: ['no-permission', 'Permission was denied', 'Check its owner and mode.'],
}

/** One of ours, or one of Node's, such as `ENOENT`. */
type AnyCode = ErrorCode | Uppercase<string>

export function errorCode(error: unknown): AnyCode | undefined {
  const code = (error as { code?: unknown } | undefined)?.code
  return typeof code === 'string' ? (code as AnyCode) : undefined
}

/** Anything thrown, in words that a user can act on. */
export function describeError(error: unknown): ErrorView {
  if (error instanceof PlugboardError) return { code: error.code, message: error.message, hint: error.hint }
  if (!(error instanceof Error)) return { code: 'unexpected', message: redactText(String(error)) }
  if (error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' }

  const fault = SYSTEM_FAULTS[errorCode(error) ?? '']
  if (!fault) return { code: 'unexpected', message: redactText(error.message) }
  const [code, cause, hint] = fault
  const { path } = error as NodeJS.ErrnoException
  return { code, message: path ? `${cause}: ${redactText(path)}` : `${cause}.`, hint }
}

export function toDiagnostic(error: unknown, path?: string): Diagnostic {
  return { severity: 'error', ...describeError(error), path }
}
