// The camera's screen. It takes the picture by itself, unless it has been asked to draw the bulbs.

import { useEffect, useRef, useState } from "preact/hooks";
import { Scene } from "../board/scene.js";
import { Button, html, TopBar } from "../html.js";
import { chooseFiles } from "../intake.js";
import { encode } from "../picture/canvas.js";
import { cornersOf, meshOf } from "../picture/mesh.js";
import { leaveFor } from "../routes.js";
import { state } from "../store.js";
import { fetchAnswer } from "../work/answers.js";
import { sizeOf } from "../work/board.js";
import { openFiles, show } from "../work/opening.js";
import { reportOf } from "../work/report.js";
import { LOOKING, sightings, stillOf } from "./watch.js";

/** @import { Job } from "../status.js" */
/** @import { Board } from "../types.js" */
/** @import { Sighting } from "./watch.js" */

const WANTED = {
  video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } },
};

/** By the name of the browser's error. @type {Record<string, string>} */
const TROUBLES = {
  NotAllowedError:
    "This page is not allowed to use the camera. Allow it in the browser’s settings for this site.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "The camera is in use by another program, or was disconnected.",
};

/** @param {HTMLCanvasElement} frame */
const fileOf = async (frame) => new File([await encode(frame)], "Photo.jpg");

export function Viewfinder() {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const [seen, setSeen] = useState(/** @type {Sighting | null} */ (null));
  const [solved, setSolved] = useState(/** @type {Board | null} */ (null));
  const [showsBulbs, setShowsBulbs] = useState(false);
  const [trouble, setTrouble] = useState("");
  const [tries, setTries] = useState(0);
  const isHidden = useIsHidden();
  const wantsBulbs = useRef(showsBulbs);
  wantsBulbs.current = showsBulbs;

  /** @param {HTMLVideoElement} element @param {Job} job */
  async function watch(element, job) {
    /** @type {Board | null} */
    let last = null;
    for await (const sighting of sightings(element, job)) {
      const { frame, board, sure } = sighting;
      if (state.busy.opening) continue; // the shutter's picture is being read
      if (sure && !wantsBulbs.current) return show([{ file: await fileOf(frame), boards: [sure] }]);
      if (sure && JSON.stringify(sure.position) !== JSON.stringify(last?.position)) {
        await fetchAnswer(sure, "solve", job);
        last = sure;
      }
      setSeen(sighting);
      setSolved(sure && board && last && sizeOf(last) === sizeOf(board) ? last : null);
    }
  }

  useEffect(() => {
    if (isHidden) return;
    const controller = new AbortController();
    const { signal } = controller;
    const element = /** @type {HTMLVideoElement} */ (video.current);
    /** @param {Error} error */
    function fail({ name, message }) {
      if (!signal.aborted) setTrouble(TROUBLES[name] ?? message);
      controller.abort();
    }
    setTrouble("");
    setSeen(null);
    switchOn(element, signal, fail)
      .then(() => watch(element, { signal, report() {} }))
      .catch(fail);
    return () => controller.abort();
  }, [tries, isHidden]);

  async function shoot() {
    await openFiles([await fileOf(stillOf(/** @type {HTMLVideoElement} */ (video.current)))]);
  }

  const drawn = showsBulbs ? solved : null;
  const report = drawn && reportOf(drawn, "solve");
  return html`<div class="desk camera">
    <${TopBar} title="Camera" back="Puzzles" onBack=${() => leaveFor("start")} />
    <main>
      <div class="stage">
        <video ref=${video} muted playsinline aria-label="What the camera sees" />
        ${
          seen?.board &&
          !trouble &&
          html`<svg viewBox="0 0 ${seen.frame.width} ${seen.frame.height}" aria-hidden="true">
            ${report && html`<${Scene} board=${drawn} report=${report} onPicture mesh=${meshOf(seen.board.read)} />`}
            <polygon class="outline" points=${cornersOf(seen.board.read).join(" ")} />
          </svg>`
        }
        <div class=${trouble ? "trouble" : "advice"}>
          <p role="status">${trouble || report?.headline || seen?.advice || LOOKING}</p>
          ${trouble && html`<${Button} onClick=${() => setTries(tries + 1)}>Try again<//>`}
        </div>
      </div>
      <div class="actions">
        <${Button} onClick=${() => chooseFiles({ byCamera: true })}>Camera app<//>
        <${Button} class="primary shutter" icon="camera" label="Take the picture" off=${!seen || Boolean(trouble)} onClick=${shoot} />
        <${Button} aria-pressed=${showsBulbs} onClick=${() => setShowsBulbs(!showsBulbs)}>Show bulbs<//>
      </div>
    </main>
  </div>`;
}

/**
 * The camera stays on until the signal, which may come before the user has allowed it.
 * @param {HTMLVideoElement} video @param {AbortSignal} signal @param {(error: Error) => void} onLost
 */
async function switchOn(video, signal, onLost) {
  if (!navigator.mediaDevices) throw new Error("This browser shows its camera only over HTTPS.");
  const stream = await navigator.mediaDevices.getUserMedia(WANTED);
  const [track] = stream.getVideoTracks();
  if (signal.aborted) return track.stop();
  signal.addEventListener("abort", () => track.stop());
  track.onended = () => onLost(new DOMException("", "NotReadableError"));
  video.srcObject = stream;
  await video.play();
}

function useIsHidden() {
  const [isHidden, setIsHidden] = useState(document.hidden);
  useEffect(() => {
    const look = () => setIsHidden(document.hidden);
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);
  return isHidden;
}
