// Which of a frame's boards the camera is pointed at.

import { boxAround, cornersOf } from "../picture/mesh.js";

/**
 * The index of the board under the middle of the frame, or else of the nearest.
 * @param {import("../types.js").Board[]} boards @param {{width: number, height: number}} frame
 */
export function aimedAt(boards, frame) {
  const distances = boards.map(({ read }) => {
    const { x, y, width, height } = boxAround(cornersOf(read));
    const across = Math.abs(x + width / 2 - frame.width / 2) - width / 2;
    const down = Math.abs(y + height / 2 - frame.height / 2) - height / 2;
    return Math.max(across, down); // below 0 inside it
  });
  return distances.indexOf(Math.min(...distances));
}
