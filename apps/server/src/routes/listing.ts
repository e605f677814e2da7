import { type ListingEntry, type ListingLine, listingLine, listingText, markOf } from '@skillscope/core';
import { verifyListing } from '@skillscope/disk';
import { flag, range } from '../schemas.ts';
import { pageOf, type Routes } from './routes.ts';

const MAX_LATER_SHOWN = 200;
const MAX_DIFFERENCES_SHOWN = 50;

export function addListingRoutes(routes: Routes): void {
  routes.get('listing', { ...range, markedOnly: flag }, ({ inventory: { listing } }, query) => {
    const page = pageOf(
      query.markedOnly ? listing.entries.filter(({ skill }) => markOf(skill)) : listing.entries,
      query,
    );
    const lineOf = (entry: ListingEntry): ListingLine => listingLine(entry, listing.cap);
    return { ...page, items: page.items.map(lineOf), later: listing.later.slice(0, MAX_LATER_SHOWN).map(lineOf) };
  });

  routes.get('verification', {}, async ({ request }) => {
    const { live } = routes;
    await live.background.transcripts.findListing(request, 'full');
    const { differences, ...rest } = verifyListing(live.workspace, request, live.view(request).inventory);
    const shown = rest.causes.flatMap(({ code }) =>
      differences.filter(({ cause }) => cause === code).slice(0, MAX_DIFFERENCES_SHOWN),
    );
    return { ...rest, differences: shown, total: differences.length };
  });

  routes.get('listing-text', {}, ({ inventory: { listing } }) => ({ text: listingText(listing.entries) }));
}
