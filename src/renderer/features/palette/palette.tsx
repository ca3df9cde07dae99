import { useEffect, type ReactNode } from 'react'
import { onEvent } from '../../bridge/events'
import { SharedFilesQuestion } from '../projects/switch-plugin'
import { tellOfRefresh } from '../remedies/refresh'
import { TrustWatch } from '../settings/trust-watch'
import { runCommand } from './actions'
import { followLinks } from './links'
import { PaletteDialog } from './palette-dialog'
import { listenForShortcuts } from './shortcuts'
import { usePalette } from './store'

/** Whatever can start on any screen: shortcuts, menu commands, links and the offer of trust. */
export default function Palette(): ReactNode {
  const { isOpen } = usePalette()
  useEffect(listenForShortcuts, [])
  useEffect(followLinks, [])
  useEffect(() => onEvent('command', runCommand), [])
  useEffect(() => onEvent('refreshed', tellOfRefresh), [])
  return (
    <>
      <TrustWatch />
      <SharedFilesQuestion />
      {isOpen && <PaletteDialog />}
    </>
  )
}
