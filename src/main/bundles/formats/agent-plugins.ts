// Agent Plugins 1.0, which tells a client exactly what to accept.
import * as z from 'zod/mini'
import { isObject, PlugboardError, validate, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { readSkillFile } from '../parts/skills'
import { broken, type Manifest, type Part, type Reading } from '../reading'
import { objectOf, someOf } from '../values'
import { readStandardServers } from './agent-plugins-mcp'
import { skillRuleBrokenBy } from './agent-skills'
import { pluginJsonIn } from './plugin-json'

const PLUGIN_SCHEMA = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json'

const text = z.optional(z.string())
const manifestSchema = z.object({
  $schema: z.string(),
  name: z.string().check(
    z.regex(/^(?=.{1,64}$)(?!.*(--|\.\.))[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/, {
      error: 'must be 1 to 64 lower-case letters and digits, with single hyphens or dots between them',
    }),
  ),
  version: text,
  description: text,
  author: z.optional(z.strictObject({ name: text, email: text, url: text })),
  homepage: text,
  repository: text,
  license: text,
  keywords: z.optional(z.array(z.string())),
  extensions: z.optional(z.unknown()),
})

export const agentPlugins = pluginJsonIn('', (folder, manifest) =>
  claimsAgentPlugins(manifest.values) ? readAgentPlugins(folder, manifest) : undefined,
)

export function claimsAgentPlugins({ $schema }: JsonObject): boolean {
  return typeof $schema === 'string' && $schema.includes('agent-plugins.org/')
}

/** Throws where the manifest breaks the standard, which then lets nothing of the plugin run. */
function readAgentPlugins(folder: BundleFolder, { path, values: written }: Manifest): Reading {
  if (written.$schema !== PLUGIN_SCHEMA) {
    throw new PlugboardError(
      'unsupported-version',
      `${path} is for a version of Agent Plugins that is not supported.`,
      {
        hint: `Plugboard reads ${PLUGIN_SCHEMA}`,
      },
    )
  }
  const { extensions, ...core } = validate(manifestSchema, written, path, 'invalid-manifest')
  const unknown = Object.keys(written).filter((key) => !Object.hasOwn(manifestSchema.shape, key))
  if (unknown.length > 0) {
    folder.warn(
      'unknown-key',
      `${path} has keys that Agent Plugins does not know, which are ignored: ${someOf(unknown)}.`,
      path,
    )
  }
  if (extensions !== undefined && !isObject(extensions)) {
    folder.warn('invalid-extensions', `"extensions" in ${path} is not an object, and is ignored.`, path)
  }
  const values = { ...core, interface: objectOf(objectOf(extensions)['com.openai']).interface }
  const skills = fixedLocation(folder, 'skills')
  const servers = fixedLocation(folder, 'mcp.json')
  const parts = [
    ...(skills ? readStandardSkills(folder, skills) : []),
    ...((servers && folder.attempt(servers.path, () => readStandardServers(folder, servers))) ?? []),
  ]
  return { format: 'agent-plugins', manifest: { path, values }, parts, shutsOut: 'layout' }
}

function fixedLocation(folder: BundleFolder, name: string): TreeNode | undefined {
  const node = folder.find(name)
  return node?.name === name ? folder.usable(node) : undefined
}

function readStandardSkills(folder: BundleFolder, skills: TreeNode): Part[] {
  if (!skills.isFolder)
    folder.warn('wrong-file-kind', 'skills should be a folder, but is a file.', skills.path)
  return folder.children(skills).flatMap((child) => {
    const file = folder.usable(child) && folder.child(child, 'SKILL.md')
    if (!file) return []
    if (file.name !== 'SKILL.md') {
      folder.warn(
        'misnamed-skill',
        `${file.path} is not read: Agent Plugins wants the exact name SKILL.md.`,
        file.path,
      )
      return []
    }
    const part = readSkillFile(folder, file)
    const rule = 'skill' in part && skillRuleBrokenBy(part.markdown, child.name)
    if (!rule) return part
    const fault = new PlugboardError(
      'invalid-skill',
      `${file.path} breaks the Agent Skills standard: ${rule}.`,
    )
    return broken('skill', child.name, file.path, fault)
  })
}
