import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import type { OptionChanges, OptionsView, OptionView } from '../../../../shared/views/options'
import { LIMITS, PlugboardError } from '../../../base'
import { setOptions, viewOptions } from '../../../services'
import { currentHome } from '../../../store'
import { canAsk } from '../../ask'
import { inert, print, wantsJson } from '../../output/print'
import { errorStyle, style } from '../../output/style'
import { table } from '../../output/table'
import { readStdin } from '../../read-stdin'

export async function configure(
  command: CommandUnknownOpts,
  id: string,
  pairs: string[],
  stdinKey?: string,
): Promise<void> {
  const home = currentHome()
  const changes: OptionChanges = Object.fromEntries(pairs.map(splitPair))
  if (stdinKey) changes[stdinKey] = await readStdin(LIMITS.manifestBytes)
  else if (pairs.length === 0 && canAsk() && !wantsJson(command)) {
    for (const option of (await viewOptions(home, id)).options) {
      const answer = await ask(inert(option))
      if (answer) changes[option.key] = answer
    }
  }
  const view = Object.keys(changes).length > 0 ? setOptions(home, id, changes) : viewOptions(home, id)
  print(command, await view, showOptions)
}

function splitPair(pair: string): [string, string] {
  const equals = pair.indexOf('=')
  // The word is not quoted: it may be a secret that lacks its key.
  if (equals < 1) throw new PlugboardError('usage', 'Write each value as KEY=VALUE.')
  return [pair.slice(0, equals), pair.slice(equals + 1)]
}

async function ask(option: OptionView): Promise<string> {
  const { key, title, description, choices, usedIn, source, sensitive } = option
  const about = [
    title,
    description,
    choices && `One of ${choices.join(', ')}.`,
    usedIn.length > 0 && `Goes to ${usedIn.join('; ')}.`,
  ]
  console.error(errorStyle.dim(about.filter(Boolean).join('\n')))
  const prompt = `${key}${source ? ` [${valueOf(option)}]` : ''}: `
  if (sensitive) process.stderr.write(prompt)
  const output = sensitive ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr
  const terminal = createInterface({ input: process.stdin, output, terminal: true })
  try {
    const closed = new Promise<undefined>((resolve) => terminal.once('close', () => resolve(undefined)))
    const answer = await Promise.race([terminal.question(prompt), closed])
    if (answer === undefined) throw new PlugboardError('cancelled', 'Nothing was changed.')
    return answer.trim()
  } finally {
    terminal.close()
    if (sensitive) process.stderr.write('\n')
  }
}

function valueOf({ source, value }: OptionView): string {
  return source ? String(value ?? '***') : 'not set'
}

function showOptions({ id, options, storageNote }: OptionsView): string {
  if (options.length === 0) return `${id} has nothing to configure.`
  const rows = options.map((option) => [
    option.key,
    !option.source && option.required ? style.yellow('needed') : valueOf(option),
    option.source ?? '',
    option.usedIn.join('; '),
  ])
  return [table(rows, { header: ['KEY', 'VALUE', 'FROM', 'GOES TO'] }), storageNote]
    .filter(Boolean)
    .join('\n\n')
}
