import type { Command } from '@commander-js/extra-typings'
import type { HookPackRow, HookResult } from '../../../shared/views/content'
import { PlugboardError } from '../../base'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'
import { showLog } from '../output/servers'
import { badge } from '../output/status'
import { style } from '../output/style'
import { table } from '../output/table'

export function register(program: Command): void {
  const group = program.command('hooks').description('list hook packs, send them events and read their logs')

  group
    .command('list')
    .description('list the hook packs of installed plugins')
    .addHelpText('after', examples('hooks list'))
    .action(async (_, command) => {
      const { listHookPacks } = await import('../../services/hooks')
      print(command, { hooks: listHookPacks(currentHome()) }, ({ hooks }) => showPacks(hooks))
    })

  group
    .command('emit')
    .description('send an event to the hook packs that listen for it')
    .argument('<event>', 'such as gateway:startup')
    .option('--context <json>', "an object to add to the event's context", '{}')
    .option('--workspace <dir>', 'the project folder (default: the current one)')
    .addHelpText(
      'after',
      examples('hooks emit command:new', `hooks emit tool:after --context '{"toolName":"demo"}'`),
    )
    .action(async (event, options, command) => {
      const { isObject, parseJson } = await import('../../base/json/json')
      const context = parseJson(options.context, '--context')
      if (!isObject(context)) throw new PlugboardError('usage', '--context takes a JSON object.')
      const { emitHookEvent } = await import('../../services/hooks')
      const results = await emitHookEvent(currentHome(), event, { context, workspace: options.workspace })
      print(command, { event, results }, showResults)
    })

  group
    .command('logs')
    .description("show the latest runs, failures and output of a plugin's hook packs")
    .argument('<plugin>')
    .addHelpText('after', examples('hooks logs tool-journal'))
    .action(async (plugin, _, command) => {
      const { readHookLog } = await import('../../services/hooks')
      print(command, { lines: readHookLog(currentHome(), plugin) }, showLog)
    })
}

function showPacks(packs: HookPackRow[]): string {
  if (packs.length === 0) return 'No installed plugin has a hook pack.'
  const rows = packs.map(({ name, plugin, enabled, status, events, reason }) => [
    name,
    plugin,
    enabled ? badge(status) : style.dim('Off'),
    [events.join(', '), reason && style.dim(reason)].filter(Boolean).join('  '),
  ])
  return table(rows, { header: ['NAME', 'PLUGIN', 'STATUS', 'EVENTS'] })
}

function showResults({ event, results }: { event: string; results: HookResult[] }): string {
  const lines = results.flatMap(({ plugin, name, error, messages, durationMs }) => [
    `${plugin}/${name}: ${error === undefined ? style.green(`done in ${durationMs} ms`) : `${style.red('failed.')} ${error}`}`,
    ...messages.map((message) => `  ${message}`),
  ])
  return lines.join('\n') || `No hook pack that may run listens for ${event}. See \`plugboard hooks list\`.`
}
