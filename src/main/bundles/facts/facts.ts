import type { JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { Bundle, Dependency } from '../model'
import type { Reading } from '../reading'
import { defined, listOf, objectOf, textOf, textsOf, uniqueBy } from '../values'
import { displayFacts, mergeFacts } from './display'

type Facts = Omit<
  Bundle,
  | 'skills'
  | 'mcpServers'
  | 'lspServers'
  | 'hookPacks'
  | 'subagents'
  | 'rules'
  | 'hookSets'
  | 'programs'
  | 'inert'
  | 'diagnostics'
  | 'format'
  | 'formats'
  | 'options'
>

const IMAGE = /\.(png|jpe?g|svg|webp|gif)$/i
const USUAL_LOGOS = [
  'assets/logo.svg',
  'assets/logo.png',
  'assets/icon.svg',
  'assets/icon.png',
  'logo.svg',
  'logo.png',
  'icon.svg',
  'icon.png',
]

/** An earlier manifest wins over a later one. The entry wins over all, but for the version. */
export function readFacts(folder: BundleFolder, readings: Reading[], entry: JsonObject = {}): Facts {
  const manifests = readings.map(({ manifest }) => manifest.values)
  const sources = [entry, ...manifests]
  const readme = folder.find('README.md')
  return defined({
    name: sources.map(({ name }) => textOf(name)).find(Boolean) ?? folder.name,
    ...mergeFacts(sources.map(displayFacts)),
    version: [...manifests, entry].map(({ version }) => textOf(version)).find(Boolean),
    logo: findLogo(folder, sources),
    readme: readme && !readme.fault && !readme.isFolder ? readme.path : undefined,

    defaultEnabled:
      sources.map((values) => values.defaultEnabled).find((value) => typeof value === 'boolean') ?? true,
    dependencies: uniqueBy(
      sources.flatMap(({ dependencies }) => listOf(dependencies).flatMap(readDependency)),
      ({ name, marketplace }) => `${name}@${marketplace}`,
    ),
  })
}

/** A logo that is a URL is passed over: showing it would tell its host what the user looks at. */
function findLogo(folder: BundleFolder, sources: JsonObject[]): string | undefined {
  const named = sources
    .flatMap(({ logo, icon, interface: shown }) =>
      textsOf([logo, objectOf(shown).logo, icon, objectOf(shown).composerIcon]),
    )
    .filter((path) => IMAGE.test(path) && !/^\w+:/.test(path))
  for (const path of [...named, ...USUAL_LOGOS]) {
    const file = folder.usable(folder.find(path))
    if (file && !file.isFolder) return file.path
  }
  if (named[0]) {
    folder.report({
      severity: 'info',
      code: 'missing-logo',
      message: `The logo ${named[0]} is not in the plugin.`,
      path: named[0],
    })
  }
  return undefined
}

function readDependency(written: unknown): Dependency[] {
  const { name = written, marketplace, version } = objectOf(written)
  const [bare, suffix] = textOf(name)?.split('@') ?? []
  return bare
    ? [defined({ name: bare, marketplace: textOf(marketplace) ?? suffix, version: textOf(version) })]
    : []
}
