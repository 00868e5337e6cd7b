-- CreateTable
CREATE TABLE "AccountImport" (
    "gameKey" INTEGER NOT NULL,
    "account" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "AccountImport_pkey" PRIMARY KEY ("account","createdAt","gameKey")
);

-- CreateIndex
CREATE UNIQUE INDEX "AccountImport_gameKey_key" ON "AccountImport"("gameKey");

-- AddForeignKey
ALTER TABLE "AccountImport" ADD CONSTRAINT "AccountImport_gameKey_fkey" FOREIGN KEY ("gameKey") REFERENCES "Game"("key") ON DELETE CASCADE ON UPDATE CASCADE;
