const tasks = [];
let outsideTests = 0;

/** Runs `task` after the present test, or after the file if no test is running; last in, first out. */
export function defer(task) {
  tasks.push(task);
}

async function unwindTo(depth) {
  while (tasks.length > depth) await tasks.pop()();
}

beforeEach(() => {
  outsideTests = tasks.length;
});

afterEach(() => {
  jest.restoreAllMocks();
  return unwindTo(outsideTests);
});

afterAll(() => unwindTo(0));
