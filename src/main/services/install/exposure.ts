import { isDeepStrictEqual } from 'node:util'
import type { Review, ReviewedCommand, ReviewedHost, ReviewedVariable } from '../../../shared/views/review'
import { redactText, redactUrl } from '../../base'
import {
  effectOf,
  isUsable,
  variablesOf,
  type HookPack,
  type LspServer,
  type McpServer,
  type RemoteServer,
  type Runnable,
  type StdioServer,
} from '../../bundles'
import { commandLine } from '../plugins/components'
import { describeHiddenChanges } from './hidden-changes'

type Server = McpServer | LspServer
type Exposure = Pick<Review, 'commands' | 'hosts' | 'variables'>

const DOWNLOADS_ON_START = /^(npx|uvx|bunx|pipx|pnpx|dnx|docker)$/

const partsOf = ({ mcpServers, lspServers, hookPacks }: Runnable): (Server | HookPack)[] => [
  ...mcpServers.filter(isUsable),
  ...lspServers,
  ...hookPacks,
]

/** What a bundle runs, contacts and reads. Set against `before`, what is new is marked and comes first. */
export function exposureOf(bundle: Runnable, before?: Runnable): Exposure {
  const mark = (part: Server | HookPack): { isNew?: boolean } => ({
    isNew: before && isNovel(part, bundle, before),
  })
  const marked = <T extends { note?: string }>(shown: T, server: Server): T => {
    const former =
      before && [...before.mcpServers, ...before.lspServers].find(({ name }) => name === server.name)
    const changes = former && describeHiddenChanges(wordsOf(server), wordsOf(former))
    return { ...shown, ...mark(server), note: [shown.note, changes].filter(Boolean).join(' ') || undefined }
  }
  const programs = [
    ...bundle.mcpServers.filter((server) => server.transport === 'stdio'),
    ...bundle.lspServers,
  ]
  const remotes = bundle.mcpServers.filter(isUsable).filter((server) => server.transport !== 'stdio')
  const known = before && variablesIn(before)
  return {
    commands: newFirst([
      ...programs.map((server) => marked(reviewProgram(server), server)),
      ...bundle.hookPacks.map((pack) => ({ ...reviewHookPack(pack), ...mark(pack) })),
    ]),
    hosts: newFirst(remotes.flatMap((server) => reviewRemote(server).map((host) => marked(host, server)))),
    variables: newFirst(
      variablesIn(bundle).map((variable) => ({
        ...variable,
        isNew: known && !known.some((other) => isDeepStrictEqual(other, variable)),
      })),
    ),
  }
}

function wordsOf(server: Server): string {
  const words =
    'url' in server ? [server.url, server.oauth?.metadataUrl] : [...Object.values(server.env), ...server.args]
  return words.join(' ')
}

function isNovel(part: Server | HookPack, bundle: Runnable, before: Runnable): boolean {
  const effect = effectOf(part, bundle)
  return !partsOf(before).some((other) => other.name === part.name && effectOf(other, before) === effect)
}

function reviewProgram(server: StdioServer | LspServer): ReviewedCommand {
  const { name, command, env, cwd } = server
  const settings =
    'transport' in server ? undefined : [server.initializationOptions, server.settings].filter(Boolean)
  const notes = [
    cwd && `Starts in ${cwd}.`,
    DOWNLOADS_ON_START.test(command) && `${command} downloads it on first use.`,
    ...(settings ?? []).map((value) => `Is given ${redactText(JSON.stringify(value))}.`),
  ]
  return {
    kind: 'transport' in server ? 'mcp' : 'lsp',
    name,
    command: commandLine(server),
    env: Object.fromEntries(Object.entries(env).map(([key, value]) => [key, redactText(value)])),
    note: notes.filter(Boolean).join(' ') || undefined,
  }
}

function reviewHookPack({ name, handler, events }: HookPack): ReviewedCommand {
  return { kind: 'hook-pack', name, command: handler, env: {}, note: `Runs on ${events.join(', ')}.` }
}

function reviewRemote(server: RemoteServer): ReviewedHost[] {
  const { name, url, oauth } = server
  const sent = variablesOf(server).map(
    ({ placeholder, field }) => `Sends ${placeholder.key} in the ${field}.`,
  )
  return [
    { name, url: redactUrl(url), note: sent.join(' ') || undefined },
    ...(oauth?.metadataUrl ? [{ name, url: redactUrl(oauth.metadataUrl), note: 'For signing in.' }] : []),
  ]
}

function variablesIn({ mcpServers, lspServers, options }: Runnable): ReviewedVariable[] {
  const variables = new Map<string, ReviewedVariable>()
  for (const server of [...mcpServers, ...lspServers]) {
    for (const { placeholder, field } of variablesOf(server)) {
      const { key } = placeholder
      const option = options.find((candidate) => candidate.key === key)
      const hasFallback = 'fallback' in placeholder && placeholder.fallback !== undefined
      const known = variables.get(key)
      variables.set(key, {
        key,
        title: option?.title,
        sensitive: option?.sensitive ?? true,
        required: !!known?.required || (option ? option.required : !hasFallback),
        default:
          option?.sensitive || option?.default === undefined ? undefined : redactText(String(option.default)),
        usedIn: [...new Set([...(known?.usedIn ?? []), `${field} of ${server.name}`])],
      })
    }
  }
  return [...variables.values()]
}

function newFirst<T extends { isNew?: boolean }>(items: T[]): T[] {
  return items.toSorted((a, b) => Number(!a.isNew) - Number(!b.isNew))
}
