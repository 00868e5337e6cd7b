-- CreateTable
CREATE TABLE "Puzzle" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "gameKey" INTEGER NOT NULL,
    "rules" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "moves" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "missed" BOOLEAN NOT NULL,
    CONSTRAINT "Puzzle_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game" ("key") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable. A row is all key, so WITHOUT ROWID stores it once and not twice.
CREATE TABLE "PuzzleOffer" (
    "audience" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "puzzleId" TEXT NOT NULL,

    PRIMARY KEY ("audience", "rules", "kind", "place", "puzzleId"),
    CONSTRAINT "PuzzleOffer_puzzleId_fkey" FOREIGN KEY ("puzzleId") REFERENCES "Puzzle" ("id") ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateTable. A row is all key, so WITHOUT ROWID stores it once and not twice.
CREATE TABLE "SolvedPuzzle" (
    "account" TEXT NOT NULL,
    "puzzleId" TEXT NOT NULL,

    PRIMARY KEY ("account", "puzzleId"),
    CONSTRAINT "SolvedPuzzle_puzzleId_fkey" FOREIGN KEY ("puzzleId") REFERENCES "Puzzle" ("id") ON DELETE CASCADE ON UPDATE CASCADE
) WITHOUT ROWID;

-- CreateIndex
CREATE INDEX "Puzzle_gameKey_idx" ON "Puzzle"("gameKey");

-- CreateIndex
CREATE INDEX "PuzzleOffer_puzzleId_idx" ON "PuzzleOffer"("puzzleId");

-- CreateIndex
CREATE INDEX "SolvedPuzzle_puzzleId_idx" ON "SolvedPuzzle"("puzzleId");
