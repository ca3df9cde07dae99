import * as z from 'zod/mini'
import type { LogLine } from '../views/activity'
import type { ProbeResult, ServerView } from '../views/servers'
import type { ToolView } from '../views/tools'
import { project, takes } from './call'

const id = z.string()
const ids = z.array(id).check(z.minLength(1))

interface ServerDetails extends ServerView {
  /** Absent while the server is switched off or held back. */
  tools?: ToolView[]
}

export const serverCalls = {
  'servers.ofPlugin': takes({ id, project }).returns<ServerDetails[]>(),
  /** Takes ids of servers or of plugins. */
  'servers.probe': takes({ ids }).returns<ProbeResult[]>(),
  /** Returns where the sign-in is kept, in words. */
  'servers.signIn': takes({ id }).returns<string>(),
  'servers.signOut': takes({ id }).returns(),
  'servers.logs': takes({ ids }).returns<(LogLine & { id: string })[]>(),
  'servers.chooseForLanguage': takes({ id, extensions: z.array(z.string()) }).returns(),
}
