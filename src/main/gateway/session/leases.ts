import type { Setup } from '../../settings'
import type { Home } from '../../store'

interface Lease {
  roots: string
  release: Promise<() => void>
  users: number
}

/** Keeps the plugin versions that a gateway serves, and older ones until their last request is answered. */
export class Leases {
  private roots: string[] = []
  private current?: Lease

  constructor(private readonly home: Home) {}

  follow({ plugins }: Setup): void {
    this.roots = plugins.flatMap(({ enabled, root }) => (enabled ? root : []))
    const previous = this.current
    if (!previous || previous.roots === this.roots.join('\n')) return
    this.current = this.take()
    void this.current.release.then(() => this.leave(previous))
  }

  /** The first lease is taken here, since listing tools reads no plugin's files. */
  async during<T>(work: () => T | Promise<T>): Promise<T> {
    const lease = (this.current ??= this.take())
    lease.users++
    try {
      await lease.release
      return await work()
    } finally {
      void this.leave(lease)
    }
  }

  async close(): Promise<void> {
    const release = await this.current?.release
    this.current = undefined
    release?.()
  }

  /** Being the current one counts as a use. */
  private take(): Lease {
    const { home, roots } = this
    const release = import('../../store/leases').then(({ leaseVersions }) => leaseVersions(home, roots))
    return { roots: roots.join('\n'), release, users: 1 }
  }

  private async leave(lease: Lease): Promise<void> {
    if (--lease.users === 0) (await lease.release)()
  }
}
