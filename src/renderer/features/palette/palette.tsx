import { useEffect, type ReactNode } from 'react'
import { onEvent } from '../../bridge/events'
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
  return (
    <>
      <TrustWatch />
      {isOpen && <PaletteDialog />}
    </>
  )
}
