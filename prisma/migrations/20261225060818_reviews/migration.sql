-- CreateTable
CREATE TABLE "Review" (
    "gameKey" INTEGER NOT NULL,
    "engineVersion" INTEGER NOT NULL,
    "body" TEXT NOT NULL,

    PRIMARY KEY ("gameKey", "engineVersion"),
    CONSTRAINT "Review_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game" ("key") ON DELETE CASCADE ON UPDATE CASCADE
);
