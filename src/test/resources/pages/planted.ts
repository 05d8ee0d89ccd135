// Stalls to plant in paper.js's example pages. PlantedPage bundles and minifies this file, and finds each one's line.
declare const paper: any;

const until = (ms: number) => performance.now() + ms;
const items = Array.from({ length: 2000 }, (_, id) => ({ id, name: `item ${(id * 7919) % 2000}` }));
const rows = document.createElement("div");
rows.style.cssText = "position: absolute; height: 0; overflow: hidden";
rows.innerHTML = "<p>some <b>words</b> that must be wrapped again and again</p>".repeat(300);
document.body.append(rows);
let kept: unknown;

function packInventory(ms: number) {
  for (const end = until(ms); performance.now() < end; ) kept = JSON.stringify(items);
}

const measureRows = (ms: number) => {
  for (let end = until(ms), step = 0; performance.now() < end; kept = rows.scrollHeight) {
    rows.style.width = `${50 + (step++ % 200)}px`;
  }
};

function buildChain(ms: number) {
  let chain = null;
  for (const end = until(ms); performance.now() < end; ) {
    for (let link = 0; link < 5000; link++) chain = { next: chain };
  }
  kept = chain;
}

class Shop {
  restock(ms: number) {
    let sum = 0;
    for (const end = until(ms); performance.now() < end; ) {
      for (let step = 0; step < 1000; step++) sum += Math.sqrt(sum + step);
    }
    kept = sum;
  }
}

async function loadLevel(ms: number) {
  await new Promise((resolve) => setTimeout(resolve));
  for (const end = until(ms); performance.now() < end; ) kept = structuredClone(items);
}

function findNames(ms: number) {
  const text = items.map((item) => item.name).join();
  for (const end = until(ms); performance.now() < end; ) kept = text.match(/(\w+) \d*7\b/g);
}

function uniteShapes(ms: number) {
  const star = (x: number) => new paper.Path.Star({ center: [x, 0], points: 20, radius1: 20, radius2: 50, insert: false });
  for (const end = until(ms); performance.now() < end; ) kept = star(0).unite(star(9), { insert: false });
}

function restyleRows(ms: number) {
  for (let end = until(ms), step = 0; performance.now() < end; kept = rows.getBoundingClientRect()) {
    rows.style.fontSize = `${10 + (step++ % 9)}px`;
  }
}

const shop = new Shop();
const stalls = [packInventory, measureRows, buildChain, (ms: number) => shop.restock(ms), loadLevel, findNames, uniteShapes, restyleRows];

/** Sets off one stall for each length, in turn, from the library's own loop of frames. */
(window as any).plant = async (lengthsMs: number[], apartMs: number) => {
  for (const [index, ms] of lengthsMs.entries()) {
    await new Promise((resolve) => setTimeout(resolve, apartMs));
    await new Promise((resolve) => paper.View._views[0].once("frame", () => resolve(stalls[index % stalls.length](ms))));
  }
};
