/** @import { ReadOptions } from "../lib/types.js" */
import { IS_LOOPBACK } from "../lib/clipboard.js";
import { detectHang, hasStatus, NOT_ANSWERING, query, RequestError } from "../lib/request.js";
import { fileToSend } from "./program-names.js";

/** Whether a log arrived, and could not be read. @param {unknown} error */
export const isUnreadable = (error) => hasStatus(error, 422);

/** The read options that may settle a log's refusal. @param {unknown} error */
export const settlingOptions = (error) => (error instanceof RequestError && error.problem.options) || [];

/**
 * Uses XMLHttpRequest, because fetch tells nothing of an upload's progress.
 *
 * @param {string} path @param {File} file @param {ReadOptions} read @param {(share: number) => void} onProgress
 * @returns {Promise<any>}
 */
export async function uploadFile(path, file, read, onProgress) {
  const content = IS_LOOPBACK ? file : await fileToSend(file);
  return new Promise((resolve, reject) => {
    const upload = new XMLHttpRequest();
    upload.open("POST", `${path}?${query({ name: file.name, ...read })}`);
    upload.setRequestHeader("Content-Type", "application/octet-stream");
    upload.responseType = "json";
    function giveUp() {
      reject(new RequestError(0, { detail: NOT_ANSWERING }));
      upload.abort();
    }
    let stopChecking = detectHang(giveUp);
    upload.upload.onprogress = ({ loaded, total }) => {
      // On a slow line the check would wait behind the upload, so it is put off while bytes are moving.
      stopChecking();
      stopChecking = detectHang(giveUp);
      onProgress(total ? loaded / total : 1);
    };
    upload.onloadend = () => {
      stopChecking();
      if (upload.status === 201) resolve(upload.response);
      else reject(new RequestError(upload.status, upload.response));
    };
    upload.send(content);
  });
}
