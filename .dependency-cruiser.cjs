// A layer of the main process may import only the layers after it.
const layers =
  `desktop cli services gateway tool-names delivery agents skills hook-packs lsp mcp launch secrets processes
  activity settings marketplaces sources environment vendor-hooks store bundles base`.split(/\s+/)

// So may a feature of the window. To open another's screen, it goes through `places`.
const features =
  'palette diagnostics tools discover plugins first-run agents settings install projects remedies bundle problems'.split(
    ' ',
  )

const forbid = (name, from, to) => ({ name, severity: 'error', from, to })
const onlyIn = (name, folders, library) =>
  forbid(name, { path: '^src/', pathNot: `^src/(${folders})/` }, { path: `node_modules/${library}/` })

module.exports = {
  forbidden: [
    ...layers
      .slice(1)
      .map((layer, index) =>
        forbid(
          `${layer}-imports-down`,
          { path: `^src/main/${layer}/` },
          { path: `^src/main/(${layers.slice(0, index + 1).join('|')})/` },
        ),
      ),
    // Only what must load later than the rest is imported by its own path.
    forbid(
      'layers-are-entered-by-their-index',
      { path: '^src/main/([^/]+)/' },
      {
        path: '^src/main/',
        pathNot: ['^src/main/$1/', '^src/main/[^/]+/index\\.ts$'],
        dependencyTypesNot: ['dynamic-import', 'type-import'],
      },
    ),
    forbid(
      'a-layer-does-not-use-its-own-index',
      { path: '^src/main/([^/]+)/' },
      { path: '^src/main/$1/index\\.ts$' },
    ),
    ...features.map((feature, index) =>
      forbid(
        `${feature}-feature-imports-down`,
        { path: `^src/renderer/features/${feature}/` },
        {
          path: '^src/renderer/(features|shell)/',
          pathNot: `/features/(${features.slice(index).join('|')})/`,
        },
      ),
    ),
    forbid(
      'every-feature-has-a-place',
      { path: '^src/' },
      { path: `^src/renderer/features/(?!(${features.join('|')})/)` },
    ),
    forbid(
      'window-base-knows-no-feature',
      { path: '^src/renderer/(bridge|places|ui)/' },
      { path: '^src/renderer/(features|shell)/' },
    ),
    forbid(
      'handlers-call-services',
      { path: '^src/main/desktop/handlers/' },
      {
        path: '^src/main/',
        pathNot: '^src/main/(desktop|services|base)/',
        dependencyTypesNot: ['type-only'],
      },
    ),
    forbid('shared-stands-alone', { path: '^src/shared/' }, { path: '^src/(main|preload|renderer)/' }),
    forbid('window-only-displays', { path: '^src/(renderer|preload)/' }, { path: '^src/main/' }),
    forbid('main-has-no-window-code', { path: '^src/main/' }, { path: '^src/(renderer|preload)/' }),
    forbid('no-cycles', { path: '^src/' }, { circular: true }),
    onlyIn('electron-in-desktop', 'main/desktop|preload', 'electron'),
    onlyIn('client-sdk-in-mcp', 'main/mcp', '@modelcontextprotocol/(sdk|client)'),
    onlyIn('server-sdk-in-gateway', 'main/gateway', '@modelcontextprotocol/(server|node)'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
