// The other side is `opencode-source.ts`, which sends the session's messages in place of a transcript.
import { listOf, objectOf } from '../../bundles'
import type { Message } from '../model'
import { readCommon, stringOf, textIn, type Host } from './vendor'

export const opencodeHost: Host = {
  read: readCommon,
  reply: ({ notice, ...answer }) => ({ ...answer, systemMessage: notice }),
  readMessages: (lines) =>
    lines.flatMap(({ info, parts }): Message[] => {
      const ofType = (type: string): Record<string, unknown>[] =>
        listOf(parts)
          .map(objectOf)
          .filter((part) => part.type === type)
      const uses = ofType('tool').map(({ callID, tool, state }) => ({
        id: stringOf(callID),
        name: String(tool),
        state: objectOf(state),
      }))
      const role = objectOf(info).role === 'user' ? 'user' : 'assistant'
      const calls = uses.map(({ state, ...call }) => ({ ...call, input: state.input }))
      const results = uses.map(({ id, state }) => ({ id, text: textIn(state.output ?? state.error) }))
      return [
        { role, text: textIn(ofType('text')), calls },
        { role: 'user', text: '', results },
      ]
    }),
}
