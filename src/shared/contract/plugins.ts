import * as z from 'zod/mini'
import type { ComponentKind } from '../components'
import { KIND_LABELS } from '../labels'
import type { PluginReach } from '../reach'
import type { PluginRow, PluginView } from '../views/plugin'
import { project, takes } from './call'

const id = z.string()
const enabled = z.boolean()
const kind = z.enum(Object.keys(KIND_LABELS) as ComponentKind[])

export const pluginCalls = {
  'plugins.list': takes({ project }).returns<PluginRow[]>(),
  'plugins.view': takes({ id, project }).returns<PluginView>(),
  /** Without `ids`, of every plugin. */
  'plugins.reach': takes({ ids: z.optional(z.array(id)), project }).returns<PluginReach[]>(),
  'plugins.setEnabled': takes({ id, enabled }).returns(),
  'plugins.setComponentEnabled': takes({ id, kind, name: z.string(), enabled }).returns(),
}
