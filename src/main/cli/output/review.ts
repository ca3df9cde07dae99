import {
  counted,
  existingValueSentence,
  FORMAT_LABELS,
  KIND_LABELS,
  STATUS_LABELS,
} from '../../../shared/labels'
import type { ComponentView } from '../../../shared/views/plugin'
import type { FileChange, Review } from '../../../shared/views/review'
import { automationSection } from './automation'
import { showCounts } from './plugin'
import { isTakenByAnAgent, routeLines } from './routes'
import { showDiagnostic } from './status'
import { style } from './style'

const MOST_FILES_LISTED = 20
const CHANGE_MARKS = { added: '+', removed: '-', changed: '~' }

/** What an install or update would do. `patches` shows the changed lines too. */
export function showReview(review: Review, { patches = false } = {}): string {
  const { plugin, commands, hosts, variables, update } = review
  const item = (
    isNew: boolean | undefined,
    head: string,
    ...notes: (string | false | undefined)[]
  ): string[] => [
    `  ${isNew ? `${style.yellow('new')} ` : ''}${oneLine(head)}`,
    ...notes.flatMap((note) => (note ? `    ${style.dim(oneLine(note))}` : [])),
  ]
  const sections: [title: string, lines: string[]][] = [
    [
      'Runs on this computer',
      commands.flatMap(({ isNew, kind, name, command, env, note, was }) =>
        item(
          isNew,
          command,
          `${KIND_LABELS[kind]} "${name}", with your permissions. ${note ?? ''}`.trim(),
          ...Object.entries(env).map((pair) => pair.join('=')),
          was && `Before: ${was}`,
        ),
      ),
    ],
    [
      'Connects to',
      hosts.flatMap(({ isNew, name, url, note, was }) =>
        item(isNew, url, `MCP server "${name}". ${note ?? ''}`.trim(), was && `Before: ${was}`),
      ),
    ],
    [
      'Needs from you',
      variables.flatMap(({ isNew, key, required, usedIn, existingGoesTo, default: preset }) =>
        item(
          isNew,
          required ? key : `${key} (optional)`,
          `Goes into the ${usedIn.join(' and the ')}.`,
          existingGoesTo && existingValueSentence(key, existingGoesTo),
          preset && !existingGoesTo && `Unless you set it: ${preset}`,
        ),
      ),
    ],
    automationSection(review.automation),
    [
      'Code that you approved has changed',
      (update?.changedCode ?? []).slice(0, MOST_FILES_LISTED).map((path) => `  ${oneLine(path)}`),
    ],
    [
      'What you get',
      [
        `  ${showCounts(plugin.counts)}`,
        ...(review.nothingRuns ? [style.yellow('  Nothing in this bundle runs in Plugboard.')] : []),
      ],
    ],
    ...(['not-run', 'broken'] as const).map((status): [string, string[]] => [
      STATUS_LABELS[status],
      namesByKind(
        plugin.components.filter((component) => component.status === status && !isTakenByAnAgent(component)),
      ),
    ]),
    ['In your agents', routeLines(plugin)],
    ['Removed in this version', namesByKind(update?.removed ?? [])],
    [
      'Problems',
      plugin.diagnostics
        .filter(({ severity }) => severity !== 'info')
        .map((fault) => `  ${showDiagnostic(fault)}`),
    ],
    [
      'Changed files',
      patches ? (update?.changes ?? []).flatMap(showPatch) : listChanges(update?.changes ?? []),
    ],
  ]
  const shown = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [style.bold(title), ...lines].join('\n'))
  return [heading(review), ...shown].join('\n\n')
}

/** Such as "1.2.0 (9f2c1ab)". */
export function showVersion(version?: string, commit?: string): string {
  const short = commit?.slice(0, 7)
  return version && short ? `${version} (${short})` : (version ?? short ?? '')
}

function heading({ plugin, files, bytes, dependencyOf, update, isInstalled }: Review): string {
  const versions = [
    update && showVersion(update.fromVersion, update.fromCommit),
    showVersion(plugin.version, plugin.commit),
  ]
  const facts = [
    `${FORMAT_LABELS[plugin.format]} bundle`,
    [...new Set(versions)].filter(Boolean).join(' → '),
    `from ${plugin.origin}`,
    files > 0 && `${counted(files, 'file')}, ${Math.ceil(bytes / 1024).toLocaleString('en')} KiB`,
    isInstalled && 'installed already',
    dependencyOf && `needed by ${dependencyOf}`,
  ]
  return `${style.bold(plugin.id)}\n${style.dim(oneLine(facts.filter(Boolean).join(' · ')))}`
}

function namesByKind(components: Pick<ComponentView, 'kind' | 'name'>[]): string[] {
  return [...new Set(components.map(({ kind }) => kind))].map((kind) => {
    const names = components.filter((component) => component.kind === kind).map(({ name }) => name)
    return `  ${counted(names.length, KIND_LABELS[kind])}: ${oneLine(names.join(', '))}`
  })
}

function listChanges(changes: FileChange[]): string[] {
  const more = changes.length - MOST_FILES_LISTED
  return [
    ...changes.slice(0, MOST_FILES_LISTED).map(showChange),
    ...(more > 0 ? [style.dim(`  and ${more} more`)] : []),
  ]
}

function showChange({ change, path }: FileChange): string {
  return `  ${CHANGE_MARKS[change]} ${oneLine(path)}`
}

function showPatch(change: FileChange): string[] {
  const paint = (line: string): string =>
    line.startsWith('+') ? style.green(line) : line.startsWith('-') ? style.red(line) : style.dim(line)
  return [
    showChange(change),
    ...(change.patch?.trimEnd().split('\n') ?? []).map((line) => `    ${paint(line)}`),
  ]
}

/** A line break in a bundle's text must not be able to draw a line of the review. */
function oneLine(text: string): string {
  return text.replaceAll('\n', '\\n')
}
