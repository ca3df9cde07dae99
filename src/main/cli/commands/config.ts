import type { Command } from '@commander-js/extra-typings'
import { parseJson } from '../../base'
import { getConfig, setConfig } from '../../services'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'

export function register(program: Command): void {
  const config = program.command('config').description('read and change config.json, keeping its comments')

  config
    .command('get')
    .description('print a value, or the whole config, with secrets hidden')
    .argument('[key]')
    .addHelpText('after', examples('config get tools.deny'))
    .action((key, _, command) => {
      print(command, getConfig(currentHome(), key), ({ value }) => JSON.stringify(value, null, 2))
    })

  config
    .command('set')
    .description('set a value')
    .argument('<key>')
    .argument('<json>', 'JSON, or a plain word')
    .addHelpText(
      'after',
      examples(`config set tools.deny '["bundle-mcp"]'`, 'config set tools.profile messaging'),
    )
    .action(async (key, json, _, command) => {
      const result = await setConfig(currentHome(), key, parseValue(json))
      print(command, result, ({ value }) => `${key} is now ${JSON.stringify(value)}.`)
    })

  config
    .command('unset')
    .description('remove a value; `config restore` puts it back')
    .argument('<key>')
    .action(async (key, _, command) => {
      print(command, await setConfig(currentHome(), key, undefined), () => `${key} is not set.`)
    })

  config
    .command('restore')
    .description('put back a value that was removed')
    .argument('[key]', 'by default, the one that was removed last')
    .action(async (typed, _, command) => {
      const { restoreKey } = await import('../../services/removed-keys')
      const key = await restoreKey(currentHome(), typed)
      print(command, getConfig(currentHome(), key), () => `${key} is back.`)
    })
}

function parseValue(typed: string): unknown {
  const looksLikeJson = /^\s*([[{"]|(true|false|null|-?\d+(\.\d+)?)\s*$)/.test(typed)
  return looksLikeJson ? parseJson(typed, 'The value') : typed
}
