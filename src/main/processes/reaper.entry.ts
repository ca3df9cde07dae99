// The reaper on Windows. It must be detached to outlive us, and PowerShell runs no script when it is
// (nodejs/node#51018). So Node waits, and starts PowerShell only when there is something to end.
import { spawnSync } from 'node:child_process'
import { createInterface } from 'node:readline'
import { windowsProgram } from './tree'

const ownerStartedAt = new Date(Number(process.argv[2])).toISOString()
let leaders: string[] = []

createInterface({ input: process.stdin })
  .on('line', (line) => (leaders = line.match(/\d+/g) ?? []))
  .on('close', () => {
    if (leaders.length === 0) return
    // Windows ends our own children with us. Theirs live on, and still name them as parents. So may an older
    // process, whose parent once had the same id.
    const script =
      `Get-CimInstance Win32_Process | Where-Object { @(${leaders.join(',')}) -contains $_.ParentProcessId` +
      ` -and $_.CreationDate -ge [datetime]'${ownerStartedAt}' } |` +
      ' ForEach-Object { taskkill.exe /pid $_.ProcessId /T /F }'
    const powershell = windowsProgram('WindowsPowerShell\\v1.0\\powershell.exe')
    spawnSync(powershell, ['-NoProfile', '-Command', script], { stdio: 'ignore', windowsHide: true })
  })
