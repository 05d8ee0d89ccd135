package dev.frametail.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/** A log's text as UTF-8, in which lines and cells are searched for. */
public final class Utf8Text extends BulkInput {
    private static final int CHUNK_CHARS = 8 * 1024;

    private final Reader text;
    private final CharBuffer chars = CharBuffer.allocate(CHUNK_CHARS);
    private final ByteBuffer encoded = ByteBuffer.allocate(3 * CHUNK_CHARS).limit(0);
    private final CharsetEncoder encoder = UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);

    private Utf8Text(Reader text) {
        this.text = text;
    }

    /**
     * Jackson tells UTF-8, -16 and -32 apart by four bytes, with or without a mark, so a pipe is not waited for. It
     * gives a reader for the last two. UTF-8 passes through as it is, with any malformed bytes.
     */
    public static InputStream of(InputStream bytes) throws IOException {
        JsonParser opened = JsonLogs.parser(bytes);
        if (opened.getInputSource() instanceof Reader decoded) {
            return new Utf8Text(decoded);
        }
        ByteArrayOutputStream start = new ByteArrayOutputStream();
        opened.releaseBuffered(start);
        return new SequenceInputStream(new ByteArrayInputStream(start.toByteArray()), bytes);
    }

    /** With U+FFFD for each malformed byte, for a parser that would refuse it. */
    static InputStream wellFormed(InputStream utf8) {
        return new Utf8Text(new InputStreamReader(utf8, UTF_8));
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (!encoded.hasRemaining()) {
            if (text.read(chars) < 0) {
                return -1;
            }
            encoder.encode(chars.flip(), encoded.clear(), false);
            chars.compact();
            encoded.flip();
        }
        int count = Math.min(length, encoded.remaining());
        encoded.get(into, offset, count);
        return count;
    }
}
