import type { ReactNode } from 'react'
import { FORMAT_LABELS } from '../../../shared/labels'
import { openMarketplaces, setFilters, useDiscover } from '../../places/discover'
import { Button } from '../../ui/button'
import { Checkbox, SearchField, Select } from '../../ui/field'
import type { Catalogue } from './catalogue'

export function FilterBar({ catalogue, found }: { catalogue: Catalogue; found: number }): ReactNode {
  const filters = useDiscover()
  const { marketplaces = [], categories } = catalogue
  const select = (
    key: 'marketplace' | 'category' | 'format',
    label: string,
    choices: string[][],
  ): ReactNode => (
    <Select
      aria-label={label}
      data-chosen={filters[key] ? '' : undefined}
      options={[['', filters[key] ? 'Any' : label], ...choices].map(([value = '', label = value]) => ({
        value,
        label,
      }))}
      value={filters[key]}
      onChange={(value) => setFilters({ [key]: value })}
    />
  )

  return (
    <div className="list-head">
      <div className="inline">
        <SearchField
          label="Search the catalogue"
          placeholder="Search"
          value={filters.search}
          onChange={(search) => setFilters({ search })}
        />
        <Button onClick={() => openMarketplaces()}>Marketplaces</Button>
      </div>
      <div className="catalogue-filters">
        {select(
          'marketplace',
          'Marketplace',
          marketplaces.map(({ name }) => [name]),
        )}
        {select(
          'category',
          'Category',
          categories.map((category) => [category]),
        )}
        {select('format', 'Format', Object.entries(FORMAT_LABELS))}
      </div>
      <div className="inline muted small">
        <div className="grow">
          <Checkbox checked={filters.onlyRunning} onChange={(onlyRunning) => setFilters({ onlyRunning })}>
            Has something that runs
          </Checkbox>
        </div>
        <span role="status">{found.toLocaleString('en')} found</span>
      </div>
    </div>
  )
}
