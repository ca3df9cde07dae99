// A host's tool call, as one or more in Claude Code's names.
import { resolve } from 'node:path'
import type { JsonObject } from '../../base'
import { objectOf } from '../../bundles'
import type { HookHost, Occurrence, HookPlan, ToolCall } from '../model'
import { commonToolOf, mcpPartsOf, toCommonInput, toVendorInput } from '../tools'
import { stringOf } from '../vendors/vendor'
import { editsOf } from './patch'

/** What each host puts before the name of one of the gateway's tools. */
const GATEWAY_PREFIX: Record<HookHost, RegExp> = {
  claude: /^mcp__plugboard__/,
  codex: /^mcp__plugboard__/,
  gemini: /^mcp_plugboard_/,
  copilot: /^plugboard[-/]/,
  opencode: /^plugboard_/,
  cursor: /^(MCP|plugboard):/,
}

type Naming = Pick<HookPlan, 'host' | 'mcpNames'>

export function callsOf(
  plan: Naming,
  tool: Occurrence['tool'] & {},
  cwd: string,
  isDone: boolean,
): ToolCall[] {
  const { host } = plan
  const given = objectOf(tool.input)
  if (GATEWAY_PREFIX[host].test(tool.name)) return [gatewayCall(plan, tool.name, given)]

  const common = commonToolOf(host, tool.name)
  const patch = stringOf(tool.input) ?? stringOf(given.command ?? given.patchText ?? given.input)
  if (patch && (common === 'Write' || common === 'Edit') && patch.includes('*** Begin Patch')) {
    return editsOf(patch, cwd, isDone)
  }
  if (!common) return [{ name: otherName(host, tool.name), input: given, toHostInput: (input) => input }]

  const input = toCommonInput(host, common, given)
  if (typeof input.file_path === 'string') input.file_path = resolve(cwd, input.file_path)
  // Cursor has one tool for both.
  const name = common === 'Write' && 'old_string' in input ? 'Edit' : common
  return [{ name, input, toHostInput: (changed) => toVendorInput(host, common, changed) }]
}

/** The tools of the user's own servers. Where a server's name holds the joint too, it is cut short. */
const OTHER_MCP_TOOL: Partial<Record<HookHost, RegExp>> = {
  gemini: /^mcp_([^_]+)_/,
  copilot: /^([^-/]+)[-/]/,
  opencode: /^(?!plan_|apply_)([^_]+)_/,
}

function otherName(host: HookHost, name: string): string {
  const pattern = OTHER_MCP_TOOL[host]
  return pattern ? name.replace(pattern, 'mcp__$1__') : name
}

function gatewayCall(plan: Naming, hostName: string, given: JsonObject): ToolCall {
  const name = hostName.replace(GATEWAY_PREFIX[plan.host], '')
  if (!/^tools_(call|read)$/.test(name) || typeof given.name !== 'string') {
    return { name: ownName(plan, name), input: given, toHostInput: (input) => input }
  }
  const toHostInput = (input: JsonObject): JsonObject => ({ ...given, arguments: input })
  return { name: ownName(plan, given.name), input: objectOf(given.arguments), toHostInput }
}

/** The gateway's `SERVER__TOOL`, under the name that it would have at home. */
function ownName({ host, mcpNames }: Naming, name: string): string {
  // Codex writes each hyphen as an underscore.
  const fold = (text: string): string => text.replace(GATEWAY_PREFIX[host], '').replaceAll('-', '_')
  const exact = mcpNames.find(([, inHost]) => fold(inHost) === fold(name))
  if (exact) return exact[0]
  const server = mcpNames.find(([own, inHost]) => own.endsWith('__') && fold(name).startsWith(fold(inHost)))
  if (server) return server[0] + name.slice(fold(server[1]).length)
  return mcpPartsOf(`mcp__${name}`) ? `mcp__${name}` : `mcp__plugboard__${name}`
}
