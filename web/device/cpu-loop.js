/**
 * One block of work. Every block has the same inputs and keeps its angles small: a sine of a growing counter gets
 * slower as it goes, which would look like throttling.
 *
 * @param {number} operations
 * @returns {number} a checksum, which the caller must use or the JIT drops the loop
 */
export function runBlock(operations) {
  let checksum = 0;
  for (let i = 0; i < operations; i++) {
    checksum += Math.sin((i % 6283) * 0.001) * Math.sqrt(i + 1);
    checksum += Math.sin((i % 4099) * 0.0015) * Math.sqrt((i % 1021) + 1);
  }
  return checksum;
}
