import { counted } from '../../../shared/labels'
import type { EntryView, MarketplaceView } from '../../../shared/views/marketplace'
import { shorten } from '../../base'
import { showCounts } from './plugin'
import { showDiagnostic } from './status'
import { style } from './style'
import { table } from './table'

/** More would push the best ones off the screen. */
const MATCHES_SHOWN = 40

const UNITS = [
  ['day', 24 * 60],
  ['hour', 60],
  ['minute', 1],
] as const

export function showMarketplace(marketplace: MarketplaceView): string {
  const { name, description, plugins } = marketplace
  const head = `${style.bold(name)}  ${counted(plugins.length, 'plugin')}, ${freshness(marketplace)}`
  const blocks = [
    [head, description].filter(Boolean).join('\n'),
    showEntries(plugins),
    showFaults(marketplace),
  ]
  return blocks.filter(Boolean).join('\n\n')
}

export function showMarketplaces(marketplaces: MarketplaceView[]): string {
  const rows = marketplaces.map((one) => [
    one.name,
    String(one.plugins.length),
    freshness(one),
    one.builtIn ? '' : one.source,
  ])
  const list = table(rows, { header: ['MARKETPLACE', 'PLUGINS', 'COPY', 'SOURCE'] })
  return [list, ...marketplaces.map(showFaults)].filter(Boolean).join('\n')
}

export function showMatches(entries: EntryView[]): string {
  if (entries.length === 0)
    return 'Nothing matches. `plugboard plugins marketplace list` shows what was searched.'
  const best = showEntries(entries.slice(0, MATCHES_SHOWN).map((entry) => ({ ...entry, name: entry.id })))
  const more = entries.length - MATCHES_SHOWN
  return more > 0
    ? `${best}\n\nAnd ${more} more. Add a word to narrow the search, or --json to get them all.`
    : best
}

function showEntries(entries: EntryView[]): string {
  const nameWidth = entries.reduce((widest, { name }) => Math.max(widest, name.length), 0)
  const room = Math.max(40, (process.stdout.columns || 140) - nameWidth - 2)
  const rowsOf = ({ name, reason, description = '', counts }: EntryView): string[][] => {
    if (reason) return [[name, style.yellow(`Not installable. ${reason}`)]]
    const row = [name, shorten(description, room)]
    return counts ? [row, ['', showCounts(counts)]] : [row]
  }
  return table(entries.flatMap(rowsOf))
}

function showFaults({ name, refreshError, fetchedAt, diagnostics }: MarketplaceView): string {
  const hint = fetchedAt && 'Its last good copy is in use.'
  const failure = {
    severity: 'error',
    code: 'refresh-failed',
    message: `${name} was not refreshed. ${refreshError}`,
    hint,
  } as const
  return [...(refreshError ? [failure] : []), ...diagnostics].map(showDiagnostic).join('\n')
}

function freshness({ builtIn, fetchedAt }: MarketplaceView): string {
  if (!fetchedAt) return builtIn ? 'built in' : 'read in place'
  const minutes = (Date.now() - Date.parse(fetchedAt)) / 60_000
  const [unit, size] = UNITS.find(([, length]) => minutes >= length) ?? []
  return unit && size ? `fetched ${counted(Math.floor(minutes / size), unit)} ago` : 'fetched just now'
}
