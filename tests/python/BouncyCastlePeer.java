import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Scanner;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.SABERParameterSpec;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/**
 * Bouncy Castle's Saber behind one request a line, on PEM keys and raw ciphertexts:
 * "keygen PARAMETERS KEY PUBLIC", "encaps PUBLIC CIPHERTEXT" and "decaps KEY CIPHERTEXT".
 */
public class BouncyCastlePeer {
    static final Provider PROVIDER = new BouncyCastlePQCProvider();

    public static void main(String[] arguments) throws Exception {
        Scanner requests = new Scanner(System.in);
        while (requests.hasNextLine()) {
            String[] words = requests.nextLine().split("\t");
            System.out.println(switch (words[0]) {
                case "keygen" -> keygen(words[1], Path.of(words[2]), Path.of(words[3]));
                case "encaps" -> encaps(Path.of(words[1]), Path.of(words[2]));
                default -> decaps(Path.of(words[1]), Path.of(words[2]));
            });
        }
    }

    static String keygen(String parameters, Path key, Path pub) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("SABER", PROVIDER);
        Object specification = SABERParameterSpec.class.getField(parameters).get(null);
        generator.initialize((SABERParameterSpec) specification);
        KeyPair pair = generator.generateKeyPair();
        writePem(key, "PRIVATE KEY", pair.getPrivate().getEncoded());
        writePem(pub, "PUBLIC KEY", pair.getPublic().getEncoded());
        return "done";
    }

    static String encaps(Path pub, Path ciphertext) throws Exception {
        var key = factory().generatePublic(new X509EncodedKeySpec(readPem(pub)));
        KeyGenerator kem = KeyGenerator.getInstance("SABER", PROVIDER);
        kem.init(new KEMGenerateSpec(key, "AES"));
        var secret = (SecretKeyWithEncapsulation) kem.generateKey();
        Files.write(ciphertext, secret.getEncapsulation());
        return HexFormat.of().formatHex(secret.getEncoded());
    }

    static String decaps(Path file, Path ciphertext) throws Exception {
        var key = factory().generatePrivate(new PKCS8EncodedKeySpec(readPem(file)));
        KeyGenerator kem = KeyGenerator.getInstance("SABER", PROVIDER);
        kem.init(new KEMExtractSpec(key, Files.readAllBytes(ciphertext), "AES"));
        return HexFormat.of().formatHex(kem.generateKey().getEncoded());
    }

    static KeyFactory factory() throws Exception {
        return KeyFactory.getInstance("SABER", PROVIDER);
    }

    static byte[] readPem(Path file) throws Exception {
        try (PemReader reader = new PemReader(Files.newBufferedReader(file))) {
            return reader.readPemObject().getContent();
        }
    }

    static void writePem(Path file, String label, byte[] der) throws Exception {
        try (PemWriter writer = new PemWriter(Files.newBufferedWriter(file))) {
            writer.writeObject(new PemObject(label, der));
        }
    }
}
