// The host's conversation, written out in the format that a hook knows.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { JsonObject } from '../../base'
import { listOf, objectOf, type Dialect } from '../../bundles'
import { isToolMoment } from '../events'
import type { Message, Occurrence, HookPlan } from '../model'
import { ORIGINS, HOSTS } from '../vendors'
import { readTail } from './read-tail'
import { callsOf } from './tool-calls'

/** Tool hooks run at every call, so they get only the recent part and take no longer as a session grows. */
const RECENT_BYTES = 2 ** 16
const MOST_BYTES = 2 ** 25

const COPILOT_FLUSH_MS = 3000

export async function readConversation(plan: HookPlan, occurrence: Occurrence): Promise<Message[]> {
  const { host } = plan
  const { moment, finalText, raw } = occurrence
  const file = occurrence.transcriptPath ?? (host === 'copilot' ? copilotTranscript(occurrence) : undefined)
  if (file && host === 'copilot' && moment === 'Stop') await copilotHasWritten(file, raw)

  const text = file ? readTail(file, isToolMoment(moment) ? RECENT_BYTES : MOST_BYTES) : ''
  const lines = host === 'opencode' ? listOf(raw.messages).map(objectOf) : linesIn(text)
  const messages = HOSTS[host]
    .readMessages(lines)
    .filter(({ text, calls, results }) => text || calls?.length || results?.length)
  // A host may fire the hook before it has saved the last message.
  const last = messages.at(-1)
  if (
    finalText &&
    !(last?.role === 'assistant' && last.text && finalText.trim().endsWith(last.text.trim()))
  ) {
    messages.push({ role: 'assistant', text: finalText })
  }
  return messages.map((message) => ({
    ...message,
    calls: message.calls?.flatMap((call) =>
      callsOf(plan, call, occurrence.cwd, true).map(({ name, input }) => ({
        id: call.id,
        name,
        input:
          typeof call.input === 'string' && Object.keys(input).length === 0 ? { input: call.input } : input,
      })),
    ),
  }))
}

/** A line that is cut off, at the start of a tail or while it is being written, is left out. */
function linesIn(text: string): JsonObject[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line ? [objectOf(JSON.parse(line))] : []
    } catch {
      return []
    }
  })
}

/** Copilot names its transcript only at a stop. */
const copilotTranscript = ({ sessionId }: Occurrence): string =>
  join(process.env.COPILOT_HOME ?? join(homedir(), '.copilot'), 'session-state', sessionId, 'events.jsonl')

/** Its final text is only in the transcript, which it writes a moment later. It logs each hook's time there. */
async function copilotHasWritten(file: string, { timestamp }: JsonObject): Promise<void> {
  const mark = `"timestamp":${Date.parse(String(timestamp))}`
  for (let waited = 0; waited < COPILOT_FLUSH_MS; waited += 10) {
    if (readTail(file, 16 * RECENT_BYTES).includes(mark)) return
    await sleep(10)
  }
}

interface Transcripts {
  pathFor(dialect: Dialect): string
  remove: () => void
}

/** They lie in a private temporary folder for as long as the hooks run. */
export function transcriptsOf(messages: Message[]): Transcripts {
  const folder = mkdtempSync(join(tmpdir(), 'plugboard-hook-'))
  const written = new Set<Dialect>()
  return {
    pathFor(dialect) {
      const file = join(folder, `${dialect}.jsonl`)
      if (written.has(dialect)) return file
      const lines = messages.map((message, index) => ORIGINS[dialect].transcriptLine(message, index))
      writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
      written.add(dialect)
      return file
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  }
}
