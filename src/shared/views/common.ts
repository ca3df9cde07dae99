import type { ErrorCode } from '../codes'

export interface ErrorView {
  code: ErrorCode
  message: string
  hint?: string
}

export interface Progress {
  message: string
  done?: number
  total?: number
}

/** What long work takes, so that it can report and be cancelled. */
export interface Task {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}

/** How an action turned out. It is `ok` only where all that was asked for happened. */
export interface Verdict {
  ok: boolean
  message: string
  undone?: { subject: string; text: string }[]
  hint?: string
}
