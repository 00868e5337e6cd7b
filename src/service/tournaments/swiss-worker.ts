/** The module that the pairing thread runs. */
export { pairSwiss as default } from '../../pairing/swiss';
