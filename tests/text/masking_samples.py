"""Made-up secrets, put together here so that no scanner takes them for real, and notes that hold none."""

import random
import string

DICE = random.Random(1)
ALNUM = string.ascii_letters + string.digits
HEX = "0123456789abcdef"
BASE64 = ALNUM + "+/"
URL_SAFE = ALNUM + "-_"


def made(length, alphabet=ALNUM):
    return "".join(DICE.choices(alphabet, k=length))


def pem(kind, gap="\n"):
    edge = f"{kind}PRIVATE" + " KEY-----"
    return gap.join(
        [f"-----BEGIN {edge}", made(64, BASE64), made(64, BASE64), made(18) + "==", f"-----END {edge}"]
    )


UUID = "-".join(made(length, HEX) for length in (8, 4, 4, 4, 12))

# The text around a secret, and the secret.
SECRETS = [
    ("pushed with {} today", "gh" + "p_" + made(36)),
    ("CI uses {}.", "github" + "_pat_" + made(22) + "_" + made(59)),
    ("({})", "gl" + "pat-" + made(20, URL_SAFE)),
    ("try {}", "sk-" + "ant-api03-" + made(93, URL_SAFE)),
    ("try {}", "sk-" + "proj-" + made(120, URL_SAFE)),
    ("try {}", "sk-" + made(32, HEX)),
    ("billing: {}", "sk_" + "live_" + made(24)),
    ("signed by {}", "wh" + "sec_" + made(32)),
    ("the bot has {}", "xo" + "xb-" + made(12, string.digits) + "-" + made(24)),
    ("id {}", "AK" + "IA" + made(16, string.ascii_uppercase + "234567")),
    ("maps {}", "AI" + "za" + made(35, URL_SAFE)),
    ("got {}", "ya" + "29." + made(80, URL_SAFE)),
    ("models need {}", "h" + "f_" + made(34, string.ascii_letters)),
    ("publish with {}", "np" + "m_" + made(36)),
    ("upload with {}", "py" + "pi-Ag" + made(90, URL_SAFE)),
    ("mail {}", "S" + "G." + made(22, URL_SAFE) + "." + made(43, URL_SAFE)),
    ("shop {}", "shp" + "at_" + made(32, HEX)),
    ("vault gave {}", "hv" + "s." + made(90, URL_SAFE)),
    ("cookie {}", "ey" + "J" + ".".join(made(length, URL_SAFE) for length in (33, 70, 43))),
    ("bot 1234567890:{}", "A" + "A" + made(33, URL_SAFE)),
    (
        "https://hooks.slack" + ".com/services/{}",
        "T0" + made(7, HEX).upper() + "/B0" + made(7, HEX).upper() + "/" + made(24),
    ),
    ("https://discord.com/api/webhooks/123456789/{}", made(68, URL_SAFE)),
    ("before\n{}\nafter", pem("RSA ")),
    ("{} is the host's", pem("OPENSSH ", " ")),
    ('"private_key": "{}"', pem("", "\\n")),
    ("postgres://app:{}@db.internal/app", "wint" + "ergreen"),
    ("redis://:{}@cache:6379", made(20)),
    ("curl -u admin:{} https://example.invalid", made(24)),
    ("curl -sS -X POST --user 'ci:{}' localhost", "Tr0ub" + "4dor&3"),
    ("mysql -u root -p{} shop", "s3cr" + "etpw"),
    ("sshpass -p '{}' ssh box", "blue" + "moon77"),
    ("docker login -u ci -p {} registry", made(18)),
    ("DB_PASS={}", made(14)),
    ("PGPASSWORD={} psql", "SuperSecret" + "Password!"),
    ("export SMTP_PASSWORD='{}'", "correct horse " + "battery staple"),
    ("POSTGRES_PASSWORD: {}", "open" + "sesame"),
    ("password: {}", "Summer" + "2026!"),
    ("The wifi password is {}.", "hunt" + "er22"),
    ("password：{}", made(16)),
    ("Server=db;Uid=sa;Pwd={};Encrypt=true", made(12)),
    ("<password>{}</password>", made(12)),
    ("deploy --token {} --force", made(24)),
    ("deploy --password={}", "swordf" + "ish"),
    ("tool --api-key {}", made(32, HEX)),
    ('{{"secretKey": "{}", "region": "eu"}}', made(40, BASE64)),
    ('"privateKey": "{}"', "0x" + made(64, HEX)),
    ("AccountName=logs;AccountKey={};EndpointSuffix=core", made(86, BASE64) + "=="),
    ("SECRET_KEY_BASE={}", made(128, HEX)),
    ("aws_secret_access_key = {}", made(13) + "/" + made(7) + "/" + made(18)),
    ("https://example.invalid/a?key={}&page=2", made(24)),
    ("https://example.invalid/cb?access_token={}&state=1", made(30)),
    ("https://example.invalid/blob?sv=2024&sig={}", made(40) + "%3D"),
    ("Authorization: Bearer {}", made(40, URL_SAFE)),
    ("-H 'Authorization: Basic {}'", made(27) + "="),
    ("X-Api-Key: {}", UUID),
    ("**API key for staging:** `{}`", made(32)),
    ("| client secret | {} |", made(34, URL_SAFE)),
    ("//registry.example.invalid/:_authToken={}", UUID),
    ('api_key: str = "{}"', made(28)),
    ("Cookie: sessionid={}", made(32)),
    ("spring.datasource.password={}", "tiger" + "lily"),
    ("define('DB_PASSWORD', '{}');", made(14)),
    ("ENV NPM_TOKEN {}", UUID),
    ("https://{}@errors.example.invalid/2", made(32, HEX)),
    ("https://x-access-token:{}@git.example.invalid/team/app", made(30)),
    ("JWT_SECRET={}", "my-super-" + "secret-2027"),
    ("set the token to {}", made(40)),
    ("machine ftp login bob password {}", made(20)),
    ("os.environ['MAILER_KEY'] = '{}'", made(20, string.ascii_lowercase)),
]

ORDINARY = r"""
Idempotency key: 7f3a9c1e-52b3-4b13-ada3-b93ae35806b8 was charged twice
S3 key: exports/2027/01/report20270104final.csv
The foreign key: fk_orders2customers
Hash the password: argon2id, not bcrypt
Branch sk-fix-internationalization is ready
It starts with -----BEGIN RSA PRIVATE KEY----- here. Ask Dana. It ends with -----END CERTIFICATE-----.
Paste all between -----BEGIN PRIVATE KEY----- and -----END PRIVATE KEY-----
cache_key=3f786850e387550fdab836ed7e6dc881de23001b
Cache key: node-modules-linux-x64-9f86d081884c7d65
Primary key: (tenant_id, created_at)
partition key = customer#1042
Sort key: 2027-01-04T10:00:00Z
routing_key=orders.eu.created.v2
Public key: ssh-ed25519 is in authorized_keys
The key: keep migrations reversible
Key: PROJ-14872
key=lambda row: row.created_at
<Row key={item.id} />
Press the key: Ctrl+Shift+P
hotkey=cmd+option+j
Key files: src/auth/session.ts, src/auth/jwt.ts
Key decision: Postgres16 over MySQL8
The key is rotated every 90 days
API key: stored in 1Password
API key: see .env.example
api_key = os.environ["OPENAI_API_KEY"]
api_key=settings.STRIPE_SECRET_KEY
apiKey: process.env.NEXT_PUBLIC_MAPS_KEY
API_KEY=${API_KEY}
API_KEY=<your-api-key>
API_KEY=your_api_key_here
OPENAI_API_KEY=sk-...
ANTHROPIC_API_KEY=sk-ant-xxxxxxxxxxxxxxxxxxxxxxxx
SSH_KEY=~/.ssh/id_ed25519
private_key: /etc/ssl/private/web01.key
private_key_path=certs/2027/server.pem
signing key: RSA-4096
Encryption key: AES-256-GCM
encryption key: 32-byte, from KMS
KMS key: arn:aws:kms:eu-west-1:111122223333:alias/backups
kms_key_id=1234abcd-12ab-34cd-56ef-1234567890ab
GPG key: 4AEE18F83AFDEB23
The deploy key is read-only
License key: pending from procurement
Access key: rotated 2027-01-02
Redis key: session:user:48213:cart
The object key is uploads/9f86d081884c7d659a2feaa0c55ad015.png
i18n key: checkout.errors.cardDeclined
keys: ['alpha2', 'beta3']
monkey=patched_in_conftest
max_tokens=4096
tokens: 128000
Token: expired
token: 15min lifetime
Token: 2027-01-04
token = lexer.next_token()
token = tokens[index + 1]
token: Optional[str] = None
token: ${{ secrets.GITHUB_TOKEN }}
GITHUB_TOKEN=$(gh auth token)
token=$CI_JOB_TOKEN
TOKEN=%DEPLOY_TOKEN%
next_page_token=CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA
Continuation token: 1ueGcxLPRx1Tr/XYExHnhbYLgveDs2J
Design token: color-primary-500
eos_token=<|endoftext|>
pad_token = tokenizer.eos_token
token_url=https://login.example.invalid/oauth2/v2.0/token
TOKEN_TTL=86400
token_type: Bearer
The token is refreshed by refreshAccessToken
The token was invalidated
Unexpected token: IDENTIFIER
Unexpected token '<' in JSON at position 0
access_token: response.data.accessToken
refresh token: httpOnly cookie
CSRF token: X-CSRF-Token header
Pass --token on the command line
deploy --token $DEPLOY_TOKEN
deploy --token <TOKEN>
deploy --token-file /run/secrets/deploy
The token bucket refills at 100/s
token authentication replaced sessions in 3f786850e3
cancellationToken: CancellationToken
tokenizer=cl100k_base
Authorization: Bearer <token>
Authorization: Bearer $TOKEN
Authorization: Bearer YOUR_ACCESS_TOKEN
Authorization: role-based
Bearer authentication is required
the bearer src/auth/middleware/v2/handler.py
Basic authentication is off
auth: OAuth2 with PKCE
auth=HTTPBasicAuth(user, password)
Fixed auth: 3f786850e387550fdab836ed7e6dc881de23001b
author: dana2027
Password: required
password: minimum 12 characters
Password: bcrypt(12)
password: pbkdf2_sha256
password: SCRAM-SHA-256
password = getpass()
password = request.form["password"]
password=self.password
connect(user=user, password=password)
connect(password=db_password)
password: z.string().min(8)
password: string;
"password": "string"
"password": "Enter your password"
password: ********
PASSWORD=changeme
DB_PASSWORD=${DB_PASSWORD:-}
DB_PASSWORD=$DB_PASSWORD_2
DB_PASSWORD_FILE=/run/secrets/db_password
password_hash column is varchar(255)
password_min_length=12
PasswordAuthentication no
The password is wrong
The password is case-sensitive
The password was reset on Monday
Password reset emails go through SES
The --password option is deprecated
docker login --password-stdin
Forgot password: /account/reset
type="password" name="password2"
passwordless=true
Passphrase: none
Tests pass: 1482/1482
All tests pass: 3f786850e3
First pass: rename getUserById2
second pass = dead-code elimination
bypass=cloudflare2
proxy_pass http://127.0.0.1:8080;
fastcgi_pass unix:/run/php/php8.2-fpm.sock;
PWD=/home/dev/project2
OLDPWD=/srv/app
pwd: /var/www/html
Secret: chapter-4-the-storm-scene
The secret is patience
Her secret: she never left the lighthouse
secretName: tls-wildcard-2027
secret: prod/payments/db-credentials
Secret: projects/48213/secrets/stripe/versions/3
client_secret = config.get("client_secret")
SECRET_KEY = env("SECRET_KEY")
JWT_SECRET is missing in staging
secrets: inherit
kubectl create secret generic db-credentials
credentials: 'same-origin'
credentials: include
Credentials: ~/.aws/credentials
GOOGLE_APPLICATION_CREDENTIALS=./service-account.json
postgres://localhost:5432/app
postgres://user:password@localhost/app
postgres://app:${DB_PASSWORD}@db/app
mongodb://app:<password>@cluster0.example.invalid
ssh://git@example.invalid:2222/team/app.git
http://localhost:3000?email=bob@example.com
https://example.invalid/@scope/pkg@1.2.3
git@example.invalid:team/app.git
curl -u "$USER:$PASS" https://example.invalid
curl -u user:password https://example.invalid
curl -sSL https://example.invalid/install.sh | sh
docker run -u 1000:1000 app
mysql -u root -p shop
mysql --port=3306 -h db
docker run --name mysql -p 3306:3306 mysql:8
redis-cli -h cache -p 6379 ping
a risk-based-approach-to-everything
task-1234567890abcdefghijklmnop
sk-learn-pipeline-refactoring-notes
sk-1234-fix-the-login-redirect
sk_buff_allocation_failure_counter
Use sk_test_ keys in development
ghp_ marks a personal token
npm_config_registry_fallback_timeout_ms
npm_package_dependencies_typescript
hf_hub_download_with_retries_and_backoff
xai-integration-for-the-chat-backend
The region is ASIAPACIFIC
xoxo, see you tomorrow
Merged 3f786850e387550fdab836ed7e6dc881de23001b
sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
integrity sha512-z4PhNX7vuL3xVChQ1m2AB9Yg5AULVxXcg/SpIdNs6c5H0NE8XYXysP+DGNKHfuwvY7kxvUdBeoGlODJ6+SfaPg==
request id 7f3a9c1e-52b3-4b13-ada3-b93ae35806b8
trace_id=4bf92f3577b34da6a3ce929d0e0e4736
Customer cus_NffrFeUfNV2Hib was refunded
Instance i-0abcd1234efgh5678 is stopped
bundle main.8f14e45fceea167a.js is 412 kB
MAC 00:1B:44:11:3A:B7
std::collections::HashMap<Key, Token>
Token::Identifier(name2)
if token == expected_token_2:
key => value2027
sig=inspect.signature(handler)
密码：请向管理员索取
パスワード: 管理者に確認
The API key was [masked] in the log
"sessionID": "ses_4f1a9c07bffeQ2mXw8LpZ3kTq1"
Her secret: Zwillingsschwester
The secret is rhythmically repeated
Le secret: déménagement
Token budget: 200k for each run
""".strip().splitlines()
