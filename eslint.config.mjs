import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Each layer of `src`, and the layers that it may import. */
const LAYERS = {
  errors: [],
  rules: [],
  game: ['errors', 'rules'],
  study: ['errors', 'rules', 'game'],
  pairing: ['game'],
  tournament: ['errors', 'game', 'pairing'],
  records: ['errors', 'rules', 'game', 'study', 'pairing', 'tournament'],
  rating: [],
  render: ['rules'],
  engine: ['rules'],
  players: ['errors', 'rules', 'game', 'engine'],
  store: ['errors', 'rules', 'game', 'rating', 'study', 'tournament'],
  service: [
    'errors',
    'rules',
    'game',
    'rating',
    'study',
    'pairing',
    'tournament',
    'records',
    'render',
    'engine',
    'players',
    'store',
  ],
  http: ['errors', 'service', 'render', 'game', 'rules', 'study', 'pairing', 'tournament'],
  cli: [
    'errors',
    'rules',
    'game',
    'records',
    'render',
    'engine',
    'players',
    'store',
    'service',
    'http',
    'web',
  ],
  web: [],
};
const PURE_LAYERS = [
  'errors',
  'rules',
  'game',
  'rating',
  'study',
  'pairing',
  'tournament',
  'render',
  'engine',
];
/** A pure layer may import this one package, which only computes. */
const PURE_PACKAGE = 'edmonds-blossom-fixed';

function importRule(layer, allowed) {
  const barred = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`,
      message: `${layer} may import: ${allowed.join(', ') || 'no other layer'}.`,
    },
  ];
  if (PURE_LAYERS.includes(layer))
    patterns.push({
      regex: `^(?!${PURE_PACKAGE}$)[^.]`,
      message: `${layer} is pure: no packages and no I/O.`,
    });
  if (layer !== 'store')
    patterns.push({
      regex: '^(@prisma/|better-sqlite3$|pg$)|store/generated/',
      message: 'Only the store knows the database.',
    });
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

const unusedVariables = ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }];

export default defineConfig(
  { ignores: ['dist', 'coverage', 'src/*/generated'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { eqeqeq: 'error', '@typescript-eslint/no-unused-vars': unusedVariables } },
  {
    files: ['src/**/*.ts', 'tools/**/*.ts'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // The engine's constants are const enums, because the compiler inlines those.
    files: ['src/engine/**', 'src/players/**', 'tools/train/**'],
    rules: { '@typescript-eslint/no-unsafe-enum-comparison': 'off' },
  },
  Object.entries(LAYERS).map(([layer, allowed]) => importRule(layer, allowed)),
);
