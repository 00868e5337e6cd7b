-- CreateTable
CREATE TABLE "Puzzle" (
    "id" TEXT NOT NULL,
    "gameKey" INTEGER NOT NULL,
    "rules" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "moves" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "missed" BOOLEAN NOT NULL,

    CONSTRAINT "Puzzle_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "PuzzleOffer" (
    "audience" TEXT NOT NULL,
    "rules" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "puzzleId" TEXT NOT NULL,

    CONSTRAINT "PuzzleOffer_pkey" PRIMARY KEY ("audience","rules","kind","place","puzzleId")
);

-- CreateTable
CREATE TABLE "SolvedPuzzle" (
    "account" TEXT NOT NULL,
    "puzzleId" TEXT NOT NULL,

    CONSTRAINT "SolvedPuzzle_pkey" PRIMARY KEY ("account","puzzleId")
);

-- CreateIndex
CREATE INDEX "Puzzle_gameKey_idx" ON "Puzzle"("gameKey");

-- CreateIndex
CREATE INDEX "PuzzleOffer_puzzleId_idx" ON "PuzzleOffer"("puzzleId");

-- CreateIndex
CREATE INDEX "SolvedPuzzle_puzzleId_idx" ON "SolvedPuzzle"("puzzleId");

-- AddForeignKey
ALTER TABLE "Puzzle" ADD CONSTRAINT "Puzzle_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PuzzleOffer" ADD CONSTRAINT "PuzzleOffer_puzzleId_fkey" FOREIGN KEY ("puzzleId") REFERENCES "Puzzle"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SolvedPuzzle" ADD CONSTRAINT "SolvedPuzzle_puzzleId_fkey" FOREIGN KEY ("puzzleId") REFERENCES "Puzzle"("id") ON DELETE CASCADE ON UPDATE CASCADE;
