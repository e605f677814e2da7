import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { skill } from '../support/tree.js';
import { medians } from './timing.js';

/** Runs in the page: resolves with the time of the first paint after `selector` holds the pattern `text`. */
function paintOf([selector, text]) {
  // The editor's text is in a shadow root.
  const shows = (element) => new RegExp(text).test((element.shadowRoot ?? element).textContent);
  const holds = () => [...document.querySelectorAll(selector)].some(shows);
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} never showed "${text}".`)), 30_000);
    const check = () => (holds() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(check));
    requestAnimationFrame(check);
  });
}

/** Runs in the page: `time` resolves with the time from the next key to the paint after it. */
const timeNextKey = () => ({
  time: new Promise((resolve) => {
    const afterPaint = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    addEventListener('keydown', afterPaint, { once: true, capture: true });
  }),
});

/** Interactions with a server that is already up and watching, in milliseconds. */
export async function timePage(browser, server, { probe }) {
  const page = await browser.newPage({ viewport: { width: 1380, height: 860 } });
  const until = async (selector, text, act) => {
    await sleep(300);
    const painted = page.evaluate(paintOf, [selector, text]);
    const start = Date.now();
    await act();
    return (await painted) - start;
  };
  const typeInto = (locator) => async () => {
    await locator.click();
    await sleep(300);
    const timer = await page.evaluateHandle(timeNextKey);
    await page.keyboard.press('x');
    const time = await timer.evaluate((key) => key.time);
    await page.keyboard.press('Backspace');
    return time;
  };
  const click = (selector) => () => page.evaluate((found) => document.querySelector(found).click(), selector);
  const open = (screen) => click(`nav a[href^="/${screen}"]`);
  const secondTab = click('main [role=tab]:nth-child(2)');
  const firstRowOf = (grid) => `[aria-label="${grid}"] [role=row][aria-rowindex="2"]`;
  const probeRow = firstRowOf('Skills');
  try {
    return await medians({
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
      'A key in search to the next paint': typeInto(page.getByRole('searchbox')),
      async 'A key in search to its results'() {
        await page.getByRole('searchbox').fill(`${probe.name}-`);
        await page.getByText('No skill matches').waitFor();
        return until('label', '1 name', () => page.keyboard.press('Backspace'));
      },
      'Opening the editor': () => until('[data-editor]', 'The body.', click('aside a[href^="/edit"]')),
      'A key in the editor to the next paint': typeInto(page.locator('.cm-line').nth(1)),
      'Opening Conflicts': () => until(firstRowOf('Conflicts'), '', open('conflicts')),
      'Opening Overlaps': () => until('h1', 'may compete|read alike', secondTab),
      'Opening Listing': () => until('[aria-label=Listing] [role=row]', '', open('listing')),
      'Opening Usage': () => until(firstRowOf('Cost against use'), '', secondTab),
      'Opening Health': () => until('h1', 'warning', open('health')),
      'Opening Trust': () => until('h1', 'This project brings', secondTab),
      async 'A request to its matches'() {
        await page.evaluate(() => sessionStorage.clear());
        await open('activation')();
        await page.getByLabel('Try a request').fill('review the test report');
        return until('main section', 'By the text', () => page.keyboard.press('Enter'));
      },
      'Opening Agents': () => until(firstRowOf('Skills in each agent'), '', open('agents')),
      'Opening Projects': () => until(firstRowOf('Names in each project'), probe.name, secondTab),
      'Opening Settings': () => until(firstRowOf('Overrides'), '', open('settings')),
    });
  } finally {
    await page.close();
  }
}
