import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../support/server.js';
import { skill } from '../support/tree.js';
import { medians } from './timing.js';

/** Long enough for every watch to be open at 10,000 skills. */
const SETTLE_MS = 6000;

/** Runs in the page: resolves with the time of the first paint after `selector` holds `text`. */
function paintOf([selector, text]) {
  const holds = () => [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text));
  return new Promise((resolve) => {
    const check = () => (holds() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(check));
    requestAnimationFrame(check);
  });
}

/** Interactions with a server that is already up and watching, in milliseconds, and its memory afterwards. */
export async function timePage(browser, { env, flags, probe }) {
  const server = await serve(env, flags);
  const page = await browser.newPage({ viewport: { width: 1380, height: 860 } });
  const until = async (selector, text, act) => {
    await sleep(300);
    const painted = page.evaluate(paintOf, [selector, text]);
    const start = Date.now();
    await act();
    return (await painted) - start;
  };
  const click = (selector) => () => page.evaluate((found) => document.querySelector(found).click(), selector);
  const open = (screen) => click(`nav a[href^="/${screen}"]`);
  const probeRow = '[role=row][aria-rowindex="2"]';
  try {
    await sleep(SETTLE_MS);
    const times = await medians({
      async 'Page load to rows'() {
        await page.goto('about:blank');
        const start = Date.now();
        await page.goto(server.url, { waitUntil: 'commit' });
        return (await page.evaluate(paintOf, [probeRow, probe.name])) - start;
      },
      'A saved file to the screen': (round) =>
        until(probeRow, `Round ${round}.`, () => fs.writeFileSync(probe.file, skill(`Round ${round}.`))),
      'A toggle to the settled screen': () =>
        until(probeRow, 'Typed only', click(`${probeRow} fieldset button:nth-child(3)`)),
      'Undo to the settled screen': () => until('header button:disabled', 'Undo', click('header > button:last-child')),
      'A row to its details': () => until('aside', 'The body.', click(probeRow)),
      async 'A key in search to its results'() {
        await page.getByRole('searchbox').fill(`${probe.name}-`);
        await page.getByText('No skill matches').waitFor();
        return until('label', '1 name', () => page.keyboard.press('Backspace'));
      },
      'Opening Conflicts': () => until('[aria-label=Conflicts] [role=rowgroup]', '', open('conflicts')),
      'Opening Listing': () => until('[aria-label=Listing] [role=row]', '', open('listing')),
      'Opening Health': () => until('h1', 'warning', open('health')),
      'Opening Usage': () => until('[role=grid]', 'Tokens a turn', open('usage')),
    });
    const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', String(server.pid)], { encoding: 'utf8' });
    return { ...times, 'Server memory, MB': Number(kilobytes) / 1024 };
  } finally {
    await page.close();
    await server.stop();
  }
}
