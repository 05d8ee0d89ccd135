/** @import { Picked } from "./picked-files.js" */

const GZIP_HEADER_BYTES = 10;
const GZIP_TRAILER_BYTES = 8;
const VERSION = 20;
const UTF8_NAMES = 0x800;
const DEFLATED = 8;
const FIRST_DAY_OF_1980 = 0x21;

/** @param {...number} values */
const shorts = (...values) => Uint8Array.from(values.flatMap((value) => [value, value >>> 8]));

/** @param {...number} values */
const longs = (...values) => shorts(...values.flatMap((value) => [value, value >>> 16]));

/** A browser has no zip writer, but a gzip holds all that an entry needs: the deflated bytes and their CRC. @param {Blob} file */
async function deflate(file) {
  const gzip = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return {
    data: gzip.slice(GZIP_HEADER_BYTES, -GZIP_TRAILER_BYTES),
    crc: gzip.slice(-GZIP_TRAILER_BYTES, -4),
  };
}

/** Of files under 4 GiB in all. @param {Picked[]} files @returns {Promise<Blob>} */
export async function zipOf(files) {
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const { file, path } of files) {
    const name = new Blob([path]);
    const { data, crc } = await deflate(file);
    const header = [
      shorts(VERSION, UTF8_NAMES, DEFLATED, 0, FIRST_DAY_OF_1980),
      crc,
      longs(data.size, file.size),
      shorts(name.size, 0),
    ];
    const entry = new Blob(["PK\x03\x04", ...header, name, data]);
    directory.push(new Blob(["PK\x01\x02", shorts(VERSION), ...header, shorts(0, 0, 0), longs(0, offset), name]));
    entries.push(entry);
    offset += entry.size;
  }
  const listing = new Blob(directory);
  const end = ["PK\x05\x06", shorts(0, 0, files.length, files.length), longs(listing.size, offset), shorts(0)];
  return new Blob([...entries, listing, ...end]);
}
