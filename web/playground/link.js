// A link holds the code after its #, so that no server sees it: `#playground/v1/<data>`. In
// version 1 the data is the code in UTF-8, compressed with zlib, in base64url. The checksum of
// zlib tells when a link was changed or cut short.
import { MAX_CODE_LENGTH } from '../sandbox/limits.js';

const PREFIX = '#playground/';
const VERSION = 'v1';
const MAX_LINK_LENGTH = 8000;

const DAMAGED = 'This link is damaged, or was cut short. Ask its sender for the whole link.';

/** @param {BlobPart} data @param {CompressionStream | DecompressionStream} transform */
const through = (data, transform) => new Response(new Blob([data]).stream().pipeThrough(transform));

/** @param {string} hash */
export const holdsCode = (hash) => hash.startsWith(PREFIX);

/** @param {string} code @returns {Promise<string>} The part of the link from its # on. */
export async function toHash(code) {
  const tooLong = new Error('This code is too long for a link. Shorten it, or send it as a file.');
  if (code.length > MAX_CODE_LENGTH) throw tooLong;
  const bytes = new Uint8Array(await through(code, new CompressionStream('deflate')).arrayBuffer());
  const base64 = btoa(String.fromCharCode(...bytes));
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const hash = `${PREFIX}${VERSION}/${data}`;
  if (hash.length > MAX_LINK_LENGTH) throw tooLong;
  return hash;
}

/** @param {string} data */
async function unpack(data) {
  try {
    const binary = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (char) => char.charCodeAt(0));
    return await through(bytes, new DecompressionStream('deflate')).text();
  } catch {
    throw new Error(DAMAGED);
  }
}

/** @param {string} hash @returns {Promise<string>} The code. An error's message is for the reader. */
export async function fromHash(hash) {
  const tooLong = new Error('This link holds more code than the playground takes.');
  if (hash.length > MAX_LINK_LENGTH) throw tooLong;
  const [, version, data] = hash.slice(PREFIX.length).match(/^(v\d+)\/(.+)$/) ?? [];
  if (!version) throw new Error(DAMAGED);
  if (version !== VERSION) {
    throw new Error(
      'This link was made by another version of the page, which this one cannot read.',
    );
  }
  const code = await unpack(data);
  if (code.length > MAX_CODE_LENGTH) throw tooLong;
  return code.replaceAll(/\r\n?/g, '\n');
}
