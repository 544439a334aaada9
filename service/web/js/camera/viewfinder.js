// The camera's screen. It takes the picture by itself, unless it has been asked to draw the bulbs.

import { useEffect, useRef, useState } from "preact/hooks";
import { Scene } from "../board/scene.js";
import { Button, html, TopBar } from "../html.js";
import { chooseFiles } from "../intake.js";
import { encode, encodeAndRelease } from "../picture/canvas.js";
import { cornersOf, meshOf } from "../picture/mesh.js";
import { leaveFor } from "../routes.js";
import { expectTapOn } from "../shell/second-tap.js";
import { state, update } from "../store.js";
import { fetchAnswers } from "../work/answers.js";
import { openFiles, PHOTO, show } from "../work/opening.js";
import { reportOf } from "../work/report.js";
import { aimedAt } from "./aim.js";
import { LOOKING, sightings, stillOf } from "./watch.js";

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

export function Viewfinder() {
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const [seen, setSeen] = useState(/** @type {Sighting | null} */ (null));
  const [solved, setSolved] = useState(/** @type {Board | null} */ (null));
  const [showsBulbs, setShowsBulbs] = useState(false);
  const [trouble, setTrouble] = useState("");
  const [isOn, setIsOn] = useState(false);
  const [tries, setTries] = useState(0);
  const isHidden = useIsHidden();
  const wantsBulbs = useRef(showsBulbs);
  wantsBulbs.current = showsBulbs;

  /** @param {HTMLVideoElement} element @param {AbortSignal} signal */
  async function watch(element, signal) {
    /** @type {Board | null} */
    let last = null;
    let hadBoard = false;
    setIsOn(true);
    for await (const sighting of sightings(element, signal)) {
      const { frame, boards, aimed, sure } = sighting;
      if (state.busy.opening) continue; // the shutter's picture is being read
      if (boards.length && !hadBoard) update({ error: null }); // the shutter's, on finding none
      hadBoard = boards.length > 0;
      if (sure && !wantsBulbs.current) {
        const file = new File([await encode(frame)], PHOTO);
        if (signal.aborted) return;
        expectTapOn(/** @type {Element} */ (document.querySelector(".shutter")));
        return show([{ file, boards: boards.with(aimed, sure), current: aimed }]);
      }
      if (sure && JSON.stringify(sure.position) !== JSON.stringify(last?.position)) {
        await fetchAnswers([sure], "solve", { signal, report() {} });
        last = sure;
      }
      setSeen(sighting);
      setSolved(sure && last);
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
    setIsOn(false);
    switchOn(element, signal, fail)
      .then(() => watch(element, signal))
      .catch(fail);
    return () => controller.abort();
  }, [tries, isHidden]);

  async function shoot() {
    const still = stillOf(/** @type {HTMLVideoElement} */ (video.current));
    const size = { width: still.width, height: still.height };
    const file = new File([await encodeAndRelease(still)], PHOTO);
    await openFiles([file], { choose: (boards) => aimedAt(boards, size) });
  }

  const board = seen?.boards[seen.aimed];
  const drawn = showsBulbs ? solved : null;
  const report = drawn && reportOf(drawn, "solve");
  return html`<div class="desk camera">
    <${TopBar} title="Camera" back="Puzzles" onBack=${() => leaveFor("start")} />
    <main>
      <div class="stage">
        <video ref=${video} muted playsinline aria-label="What the camera sees" />
        ${
          board &&
          !trouble &&
          html`<svg viewBox="0 0 ${seen.frame.width} ${seen.frame.height}" aria-hidden="true">
            ${report && html`<${Scene} board=${drawn} report=${report} onPicture mesh=${meshOf(board.read)} />`}
            ${seen.boards.map((each) => html`<polygon class=${each === board ? "outline" : "rules"} points=${cornersOf(each.read).join(" ")} />`)}
          </svg>`
        }
        <div class=${trouble ? "trouble" : "advice"}>
          <p role="status">${trouble || report?.headline || seen?.advice || LOOKING}</p>
          ${trouble && html`<${Button} onClick=${() => setTries(tries + 1)}>Try again<//>`}
        </div>
      </div>
      <div class="actions">
        <${Button} onClick=${() => chooseFiles({ byCamera: true })}>Camera app<//>
        <${Button} class="primary shutter" icon="camera" label="Take the picture" off=${!isOn || Boolean(trouble)} onClick=${shoot} />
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
