import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Each room of `src`, and the rooms that it may import. */
const ROOMS = {
  errors: [],
  rules: [],
  game: ['errors', 'rules'],
  records: ['errors', 'rules', 'game'],
  render: ['rules'],
  engine: ['rules'],
  players: ['errors', 'rules', 'game', 'engine'],
  store: ['errors', 'game'],
  service: ['errors', 'rules', 'game', 'records', 'render', 'engine', 'players', 'store'],
  http: ['errors', 'service', 'render', 'game', 'rules'],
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
const PURE_ROOMS = ['errors', 'rules', 'game', 'render', 'engine'];

function importRule(room, allowed) {
  const barred = Object.keys(ROOMS).filter((other) => other !== room && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${barred.join('|')})(/|$)`,
      message: `${room} may import: ${allowed.join(', ') || 'no other room'}.`,
    },
  ];
  if (PURE_ROOMS.includes(room))
    patterns.push({ regex: '^[^.]', message: `${room} is pure: no packages and no I/O.` });
  if (room !== 'store')
    patterns.push({
      regex: '^(@prisma/|better-sqlite3$|pg$)|store/generated/',
      message: 'Only the store knows the database.',
    });
  return { files: [`src/${room}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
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
    files: ['src/engine/**', 'src/players/**', 'tools/fit/**'],
    rules: { '@typescript-eslint/no-unsafe-enum-comparison': 'off' },
  },
  Object.entries(ROOMS).map(([room, allowed]) => importRule(room, allowed)),
);
