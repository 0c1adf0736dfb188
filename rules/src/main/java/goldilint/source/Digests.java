package goldilint.source;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The hashes that every Java has, without their checked exception. */
public final class Digests {
    private Digests() {}

    public static byte[] sha256(String text) {
        return of("SHA-256", text.getBytes(StandardCharsets.UTF_8));
    }

    public static byte[] of(String algorithm, byte[] bytes) {
        try {
            return MessageDigest.getInstance(algorithm).digest(bytes);
        } catch (NoSuchAlgorithmException brokenJava) {
            throw new IllegalStateException(brokenJava);
        }
    }
}
