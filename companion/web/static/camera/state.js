// The camera as the box's frames give it. engine/camera.py explains each field.

import { post } from "../api.js";
import { live } from "../store.js";

/**
 * @typedef {{word: string, label: string}} Face
 * @typedef {object} Die
 * @property {Face | null} face
 * @property {boolean} sure
 * @property {boolean} thrown
 * @property {{x: number, y: number, width: number} | null} place
 * @property {Face[]} choices
 * @typedef {{id: string, dice: Die[], text: string, counted: boolean}} Sight
 * @typedef {{id: string, dice: Die[], text: string}} Question
 * @typedef {"next" | "skip" | "back" | "finish" | "cancel"} Action
 * @typedef {object} Teaching
 * @property {number} step
 * @property {string} title
 * @property {"aim" | "show" | "try"} stage
 * @property {string} text
 * @property {Action[]} actions
 * @property {string | null} advice
 * @property {Face[]} faces
 * @property {number} done
 * @property {number} steps
 * @property {number} shown
 * @property {number} wanted
 * @property {Die[]} dice
 * @typedef {object} DiceSet
 * @property {string} name
 * @property {string} title
 * @property {Face[]} faces
 * @property {number} examples
 * @property {boolean} of_game
 * @typedef {object} Camera
 * @property {"starting" | "ok" | "absent" | "failed"} status
 * @property {string} text
 * @property {boolean} tray
 * @property {boolean} awaiting
 * @property {Sight | null} sight
 * @property {Question | null} question
 * @property {Teaching | null} teaching
 * @property {DiceSet[]} dice_sets
 */

/** @type {() => Camera} */
export const camera = () => live.table.camera;

/** @param {Camera} camera */
export const isBroken = ({ status }) => status === "absent" || status === "failed";

/**
 * Resolves to whether it counted. A refusal is said.
 * @type {(command: string, fields: object) => Promise<boolean>}
 */
export const tell = (command, fields) => post(`/ui/camera/${command}`, fields);
