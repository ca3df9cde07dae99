import type { JsonObject } from '../base'

// A hook's process reads one event a line on stdin, and answers each with one line on stdout.

export interface HookEvent {
  /** Such as `gateway:startup`. */
  name: string
  sessionKey: string
  context: JsonObject
  at: number
}

export interface HookReply {
  messages: string[]
  error?: string
}

/** Sets a reply apart from what a program that the handler started may print. */
export const REPLY_MARK = 'plugboard-reply:'
