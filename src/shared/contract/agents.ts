import * as z from 'zod/mini'
import {
  SKILL_FOLDER_IDS,
  type AgentsView,
  type ConnectPreview,
  type ConnectResult,
  type DisconnectAllResult,
  type DisconnectResult,
  type ImportOffer,
  type Refreshed,
  type Snippet,
} from '../views/agents'
import type { MoveInPreview } from '../views/move-in'
import type { ExportResult, SyncPlan } from '../views/team'
import { project, takes, takesNothing } from './call'
import { policyChange } from './settings'

const id = z.string()
const connection = { id, skills: z.boolean(), replace: z.boolean() }
const move = { id, only: z.optional(z.array(z.string())), force: z.boolean() }
const teamFile = { file: z.string(), prune: z.boolean(), project }

export const agentCalls = {
  'agents.list': takesNothing().returns<AgentsView>(),
  'agents.previewConnect': takes(connection).returns<ConnectPreview>(),
  'agents.connect': takes(connection).returns<ConnectResult>(),
  'agents.disconnect': takes({ id }).returns<DisconnectResult>(),
  'agents.disconnectAll': takesNothing().returns<DisconnectAllResult>(),
  'agents.refresh': takesNothing().returns<Refreshed>(),
  'agents.change': takes({
    id,
    change: z.strictObject({
      ...policyChange,
      maxToolNameLength: z.nullish(z.number()),
      withoutPlugins: z.nullish(z.array(z.string())),
      withoutServers: z.nullish(z.array(z.string())),
    }),
  }).returns(),
  'agents.linkSkillFolder': takes({ id: z.enum(SKILL_FOLDER_IDS), on: z.boolean() }).returns(),
  'agents.snippet': takes({ name: z.optional(z.string()) }).returns<Snippet>(),
  'agents.prepareSnippet': takesNothing().returns(),
  'agents.findImports': takesNothing().returns<ImportOffer[]>(),
  'agents.offerImport': takes({ id }).returns<ImportOffer>(),
  'agents.previewMoveIn': takes(move).returns<MoveInPreview>(),
  'agents.moveIn': takes(move).returns<MoveInPreview>(),
  'agents.exportTeam': takes({ file: z.string(), project: z.optional(z.string()) }).returns<ExportResult>(),
  'agents.checkTeam': takes(teamFile).returns<SyncPlan>(),
}
