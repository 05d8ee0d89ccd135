package dev.frametail.capture.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/** Text as UTF-8 bytes, so that the rest of the reading knows one encoding. */
final class Utf8Stream extends InputStream {
    private final Reader text;
    private final char[] chars = new char[8192];
    private ByteArrayInputStream encoded = new ByteArrayInputStream(new byte[0]);

    Utf8Stream(Reader text) {
        this.text = text;
    }

    @Override
    public int read() throws IOException {
        return fill() ? encoded.read() : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return length == 0 ? 0 : fill() ? encoded.read(into, offset, length) : -1;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private boolean fill() throws IOException {
        if (encoded.available() == 0) {
            int count = Math.max(0, text.read(chars, 0, chars.length - 1));
            if (count > 0 && Character.isHighSurrogate(chars[count - 1])) {
                count += Math.max(0, text.read(chars, count, 1));
            }
            encoded = new ByteArrayInputStream(new String(chars, 0, count).getBytes(StandardCharsets.UTF_8));
        }
        return encoded.available() > 0;
    }
}
