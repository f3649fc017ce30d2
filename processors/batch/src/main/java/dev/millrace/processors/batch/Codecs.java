package dev.millrace.processors.batch;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.millrace.api.Content;
import dev.millrace.api.Workspace;
import dev.millrace.processors.batch.CompressContent.Format;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.LZMAOutputStream;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;
import org.xerial.snappy.SnappyError;
import org.xerial.snappy.SnappyFramedInputStream;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyHadoopCompatibleOutputStream;
import org.xerial.snappy.SnappyInputStream;
import org.xerial.snappy.SnappyOutputStream;

/** The libraries behind each format. They are apart from the processor so that they load only where a flow uses it. */
final class Codecs {
    private static final int MAX_MEMORY_KB = 256 << 10;

    private Codecs() {}

    static OutputStream compressor(Format format, int level, OutputStream out) throws IOException {
        return switch (format) {
            case GZIP -> {
                GzipParameters parameters = new GzipParameters();
                parameters.setCompressionLevel(level);
                parameters.setBufferSize(16 << 10);
                yield new GzipCompressorOutputStream(out, parameters);
            }
            case DEFLATE -> {
                DeflateParameters parameters = new DeflateParameters();
                parameters.setCompressionLevel(level);
                yield new DeflateCompressorOutputStream(out, parameters);
            }
            case BZIP2 -> new BZip2CompressorOutputStream(out);
            case XZ -> new XZOutputStream(out, new LZMA2Options(level));
            case LZMA -> new LZMAOutputStream(out, new LZMA2Options(level), -1L);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(out, 2 * level);
            case LZ4 -> new LZ4FrameOutputStream(out, LZ4FrameOutputStream.BLOCKSIZE.SIZE_256KB);
            case SNAPPY -> new SnappyOutputStream(out);
            case SNAPPY_FRAMED -> new SnappyFramedOutputStream(out);
            case SNAPPY_HADOOP -> new SnappyHadoopCompatibleOutputStream(out);
            case MIME_TYPE -> throw new IllegalArgumentException("The format is not decided yet.");
        };
    }

    /** Reads compressed content to its end. */
    static Content decompress(Format format, Content content, Expansion expansion, Workspace workspace)
            throws IOException {
        try (InputStream raw = new BufferedInputStream(content.open());
                InputStream in = decompressor(format, raw)) {
            return expansion.take(in, workspace);
        } catch (SnappyError e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static InputStream decompressor(Format format, InputStream in) throws IOException {
        return switch (format) {
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
            case DEFLATE -> new InflaterInputStream(in);
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            case XZ -> new XZInputStream(in, MAX_MEMORY_KB);
            case LZMA -> new LZMAInputStream(in, MAX_MEMORY_KB);
            case ZSTD -> new ZstdInputStreamNoFinalizer(in);
            case LZ4 -> new LZ4FrameInputStream(in);
            case SNAPPY -> new SnappyInputStream(in, MAX_MEMORY_KB << 10);
            case SNAPPY_FRAMED -> new SnappyFramedInputStream(in);
            case SNAPPY_HADOOP, MIME_TYPE -> throw new IOException("it can only be written");
        };
    }
}
