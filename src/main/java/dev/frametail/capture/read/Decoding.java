package dev.frametail.capture.read;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Takes the wrappings off a log: gzip, UTF-16 and the byte order mark. It looks only a few bytes ahead. */
final class Decoding {
    private static final int LOOK_AHEAD = 256;

    private Decoding() {}

    /** Closing the result frees what unpacking holds, and leaves {@code in} open. */
    static PushbackInputStream toUtf8(Source source, InputStream in, long maxBytes) throws IOException {
        PushbackInputStream bytes = peekable(new Bounded(source, in, maxBytes, false));
        if (startsWith(peek(bytes, 2), 0x1F, 0x8B)) {
            bytes = gunzip(source, bytes, maxBytes);
        }
        byte[] first = peek(bytes, 4);
        if (Logs.isZip(first)) {
            throw source.noFrames("is a zip where one log is expected; unpack it first");
        }
        if (startsWith(first, 0xFF, 0xFE) || (first.length == 4 && first[0] != 0 && first[1] == 0)) {
            bytes = peekable(new Utf8Stream(new InputStreamReader(bytes, StandardCharsets.UTF_16LE)));
        } else if (startsWith(first, 0xFE, 0xFF) || (first.length == 4 && first[0] == 0 && first[1] != 0)) {
            bytes = peekable(new Utf8Stream(new InputStreamReader(bytes, StandardCharsets.UTF_16BE)));
        }
        if (startsWith(peek(bytes, 3), 0xEF, 0xBB, 0xBF)) {
            bytes.skipNBytes(3);
        }
        return bytes;
    }

    static boolean startsJson(PushbackInputStream text) throws IOException {
        for (int length = 1; length <= LOOK_AHEAD; length++) {
            byte[] first = peek(text, length);
            if (first.length < length || !Character.isWhitespace(first[length - 1])) {
                return first.length == length && first[length - 1] == '{';
            }
        }
        return false;
    }

    static byte[] peek(PushbackInputStream in, int length) throws IOException {
        byte[] first = in.readNBytes(length);
        in.unread(first);
        return first;
    }

    static boolean startsWith(byte[] bytes, int... signature) {
        for (int i = 0; i < signature.length; i++) {
            if (i == bytes.length || bytes[i] != (byte) signature[i]) {
                return false;
            }
        }
        return true;
    }

    private static PushbackInputStream gunzip(Source source, InputStream packed, long maxBytes) throws IOException {
        InputStream members = new PushbackInputStream(packed) {
            /** GZIPInputStream silently drops an archive's later members unless this promises more. */
            @Override
            public int available() {
                return 1;
            }
        };
        try {
            GZIPInputStream gzip = new GZIPInputStream(members, 1 << 16);
            return new PushbackInputStream(new Bounded(source, gzip, maxBytes, true), LOOK_AHEAD) {
                @Override
                public synchronized void close() throws IOException {
                    gzip.close();
                }
            };
        } catch (ZipException | EOFException e) {
            throw Bounded.brokenArchive(source);
        }
    }

    private static PushbackInputStream peekable(InputStream in) {
        return new PushbackInputStream(in, LOOK_AHEAD);
    }
}
