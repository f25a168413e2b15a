package dev.onceward.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Keeps the machine's other users out of a folder. */
public final class PrivateFolder {

    private PrivateFolder() {}

    /** Creates it if it is missing. */
    public static Path make(Path folder) throws IOException {
        // Java 17 would refuse to create a link to a folder that exists.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
}
